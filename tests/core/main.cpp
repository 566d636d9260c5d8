// Runs every test, or those whose names contain the argument. The first failure ends the run.
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "harness.hpp"

void fail(const char* file, int line, const char* condition) {
  std::fprintf(stderr, "\n%s:%d: failed: %s (%s)\n", file, line, condition, current_case.c_str());
  std::_Exit(1);
}

int main(int count, char** arguments) {
  int passed = 0;
  for (const Test& test : tests) {
    if (count > 1 && !std::strstr(test.name, arguments[1])) continue;
    std::printf("%s ", test.name);
    std::fflush(stdout);
    current_case.clear();
    auto start = std::chrono::steady_clock::now();
    test.run();
    std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    std::printf("%.1f s\n", taken.count());
    passed++;
  }
  std::printf("core: %d passed, 0 failed\n", passed);
  return passed == 0;
}

// The least that the core's tests need from a test framework.
#pragma once

#include <string>
#include <vector>

struct Test {
  const char* name;
  void (*run)();
};

inline std::vector<Test> tests;
// The seed or size being tried, for the message of a failure.
inline std::string current_case;

[[noreturn]] void fail(const char* file, int line, const char* condition);

#define TEST(name)                                                             \
  static void name();                                                          \
  static const bool name##_is_listed = (tests.push_back({#name, name}), true); \
  static void name()

#define CHECK(...) ((__VA_ARGS__) ? void() : fail(__FILE__, __LINE__, #__VA_ARGS__))

# Builds the core and its tests with warnings as errors, and runs them under sanitizers.
#
#   make -C tests/core -j2           everything, under the address and undefined-behaviour ones
#   make -C tests/core -j2 threads   the racers, under the thread sanitizer
#   make -C tests/core -j2 arm       everything, compiled for 64-bit Arm and run by qemu-user

CORE = ../../core
OUT = ../../build/core-tests
FLAGS = -std=c++20 -g1 -pthread -ffp-contract=off -D_GLIBCXX_ASSERTIONS -I$(CORE) \
	-Wall -Wextra -Wpedantic -Wshadow -Werror $(SANITIZE)
HEADERS = $(wildcard *.hpp $(CORE)/*/*) $(CORE)/nonokit.h Makefile

$(OUT)/address/%: SANITIZE = -fsanitize=address,undefined -fno-sanitize-recover=all
$(OUT)/thread/%: SANITIZE = -fsanitize=thread
$(OUT)/arm/%: CXX = aarch64-linux-gnu-g++ -static

.PHONY: all threads arm
.SECONDARY:

all: $(OUT)/address/run
	$<

threads: $(OUT)/thread/run
	$< racers

arm: $(OUT)/arm/run
	qemu-aarch64 $<

$(OUT)/address/run: $(patsubst %.cpp,$(OUT)/address/%.o,nonokit.cpp $(wildcard *.cpp))
	$(CXX) $(FLAGS) $^ -o $@

$(OUT)/arm/run: $(patsubst %.cpp,$(OUT)/arm/%.o,nonokit.cpp $(wildcard *.cpp))
	$(CXX) $(FLAGS) $^ -o $@

$(OUT)/thread/run: $(addprefix $(OUT)/thread/,nonokit.o main.o test_search.o)
	$(CXX) $(FLAGS) $^ -o $@

# Only the core is optimised. The tests would take longer to optimise than they take to run.
$(OUT)/%/nonokit.o: $(wildcard $(CORE)/*.* $(CORE)/*/*) Makefile
	@mkdir -p $(@D)
	$(CXX) $(FLAGS) -O2 -c $(CORE)/nonokit.cpp -o $@

$(OUT)/address/%.o: %.cpp $(HEADERS)
	@mkdir -p $(@D)
	$(CXX) $(FLAGS) -c $< -o $@

$(OUT)/thread/%.o: %.cpp $(HEADERS)
	@mkdir -p $(@D)
	$(CXX) $(FLAGS) -c $< -o $@

$(OUT)/arm/%.o: %.cpp $(HEADERS)
	@mkdir -p $(@D)
	$(CXX) $(FLAGS) -c $< -o $@

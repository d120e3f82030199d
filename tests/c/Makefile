# The native tests and the fuzzer, built from the top of the checkout by run.sh.
OUT := tests/build
FLAGS := -std=c11 -O1 -g -Wall -Wextra -Werror -ffp-contract=off -Ic -DBUNCE_CHECKED \
  -DCROWD_SCALE=0.01 \
  -fsanitize=address,undefined -fno-sanitize-recover=all

SHARED := $(wildcard c/*.c c/*/*.c) tests/c/memory.c tests/c/invariants.c
OBJECTS := $(SHARED:%.c=$(OUT)/objects/%.o)
TESTS := $(patsubst tests/c/%.c,$(OUT)/%,$(wildcard tests/c/*_test.c))

.PHONY: all
.SECONDARY:
all: $(TESTS) $(OUT)/fuzz

$(OUT)/objects/%.o: %.c tests/c/Makefile
	mkdir -p $(@D)
	clang $(FLAGS) -fsanitize=fuzzer-no-link -MMD -MP -c $< -o $@

$(OUT)/%_test: $(OUT)/objects/tests/c/%_test.o $(OBJECTS)
	clang $(FLAGS) $^ -lcmocka -lm -o $@

$(OUT)/fuzz: $(OUT)/objects/tests/c/fuzz.o $(OBJECTS)
	clang $(FLAGS) -fsanitize=fuzzer $^ -lm -o $@

-include $(wildcard $(OUT)/objects/*/*.d $(OUT)/objects/*/*/*.d)

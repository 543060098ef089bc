# `make` builds build/toolcensus and the library. It installs nothing: scripts/deps does that.

BUILD ?= build
CFLAGS ?= -O2 -g
PYTHON ?= /usr/bin/python3
SHARED ?= ../shared

VERSION := $(shell sed -n 's/.*TC_VERSION "\(.*\)"/\1/p' base/version.h)
WARNINGS := -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wformat=2 \
	-Wno-missing-field-initializers

LIB_PACKAGES := jansson libpcre2-8 icu-uc icu-i18n libhs yaml-0.1 zlib libcrypto
APP_PACKAGES := sqlite3 libcurl tree-sitter
PACKAGE_CFLAGS := $(patsubst -I%,-isystem %,$(shell pkg-config --silence-errors --cflags $(LIB_PACKAGES) $(APP_PACKAGES)))
LIB_LIBS = $(shell pkg-config --libs $(LIB_PACKAGES)) -lm -pthread
APP_LIBS = $(shell pkg-config --libs $(APP_PACKAGES)) $(LIB_LIBS)

LANGUAGE = -std=c11 -D_GNU_SOURCE -I. -I$(BUILD)/gen $(PACKAGE_CFLAGS)
COMPILE = $(CC) $(LANGUAGE) -fPIC -fvisibility=hidden -pthread $(CPPFLAGS) $(CFLAGS)
LINK = $(CC) $(CFLAGS) $(LDFLAGS)

sources = $(sort $(wildcard $(foreach dir,$(1),$(dir)/*.c $(dir)/*/*.c)))
objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))

LIB_SOURCES := $(call sources,base scanner)
APP_SOURCES := $(call sources,store harvest analyze)
CLI_SOURCES := $(call sources,cli)
UNIT_SOURCES := $(wildcard tests/unit/*.c)
ASSETS := $(sort $(wildcard schema.sql) $(shell find $(wildcard data) /dev/null -type f ! -path 'data/sample/*' ! -path 'data/labels/*'))
COMMANDS := $(patsubst cli/cmd_%.c,%,$(sort $(wildcard cli/cmd_*.c)))
SUITES := $(patsubst tests/unit/test_%.c,%,$(sort $(wildcard tests/unit/test_*.c)))
GRAMMARS := typescript tsx python go

LIB_OBJECTS := $(call objects,$(LIB_SOURCES)) $(BUILD)/gen/assets.o
APP_OBJECTS := $(call objects,$(APP_SOURCES)) $(GRAMMARS:%=$(BUILD)/grammars/%.o)

.PHONY: all check check-unit check-e2e check-corpus bench tidy clean libraries FORCE
.DELETE_ON_ERROR:

all: $(BUILD)/toolcensus

$(BUILD)/toolcensus: $(call objects,$(CLI_SOURCES)) $(APP_OBJECTS) $(LIB_OBJECTS)
	$(LINK) -o $@ $^ $(APP_LIBS)

$(BUILD)/obj/%.o: %.c | libraries
	@mkdir -p $(@D)
	$(COMPILE) $(WARNINGS) -MMD -MP -c -o $@ $<

libraries:
	@pkg-config --print-errors --exists $(LIB_PACKAGES) $(APP_PACKAGES) || \
		{ echo 'A library is missing: run scripts/deps to install it.' >&2; exit 1; }

# Generated files. A list is rewritten only when it changes, so that nothing is rebuilt in vain.
write-list = mkdir -p $(@D); printf '$(1)\n' $(2) | cmp -s - $@ || printf '$(1)\n' $(2) >$@

$(BUILD)/gen/commands.def: FORCE
	@$(call write-list,COMMAND(%s),$(COMMANDS))
$(BUILD)/gen/suites.def: FORCE
	@$(call write-list,SUITE(%s),$(SUITES))
$(BUILD)/gen/assets.list: FORCE
	@$(call write-list,%s,$(ASSETS))
$(BUILD)/gen/assets.c: $(BUILD)/gen/assets.list $(ASSETS) scripts/embed
	scripts/embed <$< >$@
$(BUILD)/gen/assets.o: $(BUILD)/gen/assets.c base/assets.h
	$(COMPILE) -c -o $@ $<
$(call objects,$(UNIT_SOURCES)): WARNINGS += -Wno-conversion -Wno-missing-prototypes -Wno-format-extra-args
$(call objects,cli/commands.c): $(BUILD)/gen/commands.def
$(call objects,tests/unit/main.c): $(BUILD)/gen/suites.def

# The tree-sitter grammars are their makers' generated code, so our warnings do not apply.
vendor/grammars/fetched:
	scripts/fetch-grammars $(@D)
$(BUILD)/grammars/%.o: vendor/grammars/fetched
	@mkdir -p $(@D)
	for source in $(<D)/$*/src/*.c; do \
		$(CC) -O1 -fPIC -w -I$(<D)/$*/src -c -o $@.$${source##*/}.part $$source || exit; done
	$(CC) -r -nostdlib -o $@ $@.*.part && rm $@.*.part

# Tests. CK_RUN_SUITE=json picks one unit suite; E2E='tests/e2e/test_import.py -x' picks others.
E2E ?= tests/e2e
PYTEST = TOOLCENSUS=$(abspath $(BUILD)/toolcensus) $(PYTHON) -B -m pytest -q -p no:cacheprovider

$(BUILD)/unit-tests: $(call objects,$(UNIT_SOURCES)) $(APP_OBJECTS) $(LIB_OBJECTS)
	$(LINK) -o $@ $^ $(shell pkg-config --libs check) $(APP_LIBS)

check: check-unit check-e2e
check-unit: $(BUILD)/unit-tests
	$<
check-e2e: all
	$(PYTEST) $(E2E)
check-corpus: all
	SHARED=$(abspath $(SHARED)) $(PYTEST) tests/corpus

# BENCH='rates vocab' picks benchmarks, and SIZES='36000' the sizes of the grown corpus.
bench: all
	TOOLCENSUS=$(abspath $(BUILD)/toolcensus) SHARED=$(abspath $(SHARED)) SIZES='$(SIZES)' \
		PYTHONPATH=tests/e2e $(PYTHON) -B tests/bench/harness.py $(BUILD)/bench $(BENCH)

FILES ?= $(LIB_SOURCES) $(APP_SOURCES) $(CLI_SOURCES) $(wildcard tests/*/*.c)
tidy: $(BUILD)/gen/commands.def $(BUILD)/gen/suites.def
	printf '%s\n' $(FILES) | xargs -P "$$(nproc)" -I{} clang-tidy --quiet {} -- $(LANGUAGE) -fno-caret-diagnostics

clean:
	rm -rf $(BUILD)

-include $(patsubst %.o,%.d,$(call objects,$(LIB_SOURCES) $(APP_SOURCES) $(CLI_SOURCES) $(UNIT_SOURCES)))

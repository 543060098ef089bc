# `make` builds build/toolcensus. It installs nothing: scripts/deps does that.
# docs/development.md describes the other targets.

BUILD ?= build
COMMON ?= $(BUILD)
CFLAGS ?= -O2 -g
PYTHON ?= /usr/bin/python3
SHARED ?= ../shared
PREFIX ?= /usr/local
LIBDIR ?= $(PREFIX)/lib
ZSHDIR ?= $(PREFIX)/share/zsh/site-functions

VERSION := $(shell sed -n 's/.*TC_VERSION "\(.*\)"/\1/p' base/version.h)
SONAME := libtoolcensus.so.0
WARNINGS := -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wformat=2 \
	-Wno-missing-field-initializers $(WERROR)

LIB_PACKAGES := jansson libpcre2-8 icu-uc icu-i18n libhs yaml-0.1 zlib libcrypto
APP_PACKAGES := sqlite3 libcurl tree-sitter
PACKAGES := $(LIB_PACKAGES) $(APP_PACKAGES) libxxhash
PACKAGE_CFLAGS := $(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(PACKAGES) 2>/dev/null))
LIB_LIBS = $(shell pkg-config --libs $(LIB_PACKAGES)) $(MODEL_LIBS) -lm -pthread
APP_LIBS = $(shell pkg-config --libs $(APP_PACKAGES)) $(LIB_LIBS)

LANGUAGE = -std=c11 -D_GNU_SOURCE -I. -I$(BUILD)/gen $(PACKAGE_CFLAGS)
COMPILE = $(CC) $(LANGUAGE) -fPIC -fvisibility=hidden -fstack-protector-strong -pthread \
	$(CPPFLAGS) $(CFLAGS)
LINK = $(CC) $(CFLAGS) $(LDFLAGS)

sources = $(sort $(shell find $(1) -name '*.c'))
objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))

LIB_SOURCES := $(call sources,base scanner)
APP_SOURCES := $(call sources,store net output harvest analyze)
CLI_SOURCES := $(call sources,cli)
UNIT_SOURCES := $(wildcard tests/unit/*.c)
FUZZ_SOURCES := $(wildcard tests/fuzz/*.c)
ALL_SOURCES := $(LIB_SOURCES) $(APP_SOURCES) $(CLI_SOURCES) $(UNIT_SOURCES) $(FUZZ_SOURCES)
ASSETS := $(sort schema.sql $(shell find data -type f ! -path 'data/sample/*' ! -path 'data/labels/*' \
	! -path 'data/model/*'))
COMMANDS := $(patsubst cli/commands/%.c,%,$(sort $(wildcard cli/commands/*.c)))
FORMATS := text $(filter-out text,$(notdir $(basename $(sort $(wildcard output/formats/*.c)))))
SUITES := $(patsubst tests/unit/test_%.c,%,$(sort $(wildcard tests/unit/test_*.c)))
GRAMMARS := typescript tsx python go toml

LIB_OBJECTS := $(call objects,$(LIB_SOURCES)) $(BUILD)/gen/assets.o $(BUILD)/model/weights.o
APP_OBJECTS := $(call objects,$(APP_SOURCES)) $(GRAMMARS:%=$(COMMON)/grammars/%.o)

.PHONY: all library check check-unit check-e2e check-sanitized check-corpus check-peers peers bench fuzz fuzzers \
	lint tidy install uninstall dist deb clean have-libraries FORCE
.DELETE_ON_ERROR:

## The program and the library

all: $(BUILD)/toolcensus $(BUILD)/adapters
library: $(BUILD)/$(SONAME) $(BUILD)/libtoolcensus.a $(BUILD)/toolcensus.h

$(BUILD)/toolcensus: $(call objects,$(CLI_SOURCES)) $(APP_OBJECTS) $(LIB_OBJECTS)
	$(LINK) -o $@ $^ $(APP_LIBS)

# The program looks for the adapters beside itself, and where they are installed.
$(BUILD)/adapters:
	@mkdir -p $(@D)
	ln -sfnr adapters $@

$(BUILD)/$(SONAME): $(LIB_OBJECTS)
	$(LINK) -shared -Wl,-soname,$(SONAME) -o $@ $^ $(LIB_LIBS)

$(BUILD)/libtoolcensus.a: $(LIB_OBJECTS)
	rm -f $@ && $(AR) qcs $@ $^

# The installed header stands alone, so the one header of ours that it includes is copied in.
$(BUILD)/toolcensus.h: scanner/toolcensus.h base/status.h
	@mkdir -p $(@D)
	sed -e '\|#include "base/status.h"|{r base/status.h' -e 'd}' $< >$@

$(BUILD)/obj/%.o: %.c | have-libraries
	@mkdir -p $(@D)
	$(COMPILE) $(WARNINGS) -MMD -MP -c -o $@ $<

# Debian's tree-sitter.pc has a wrong version, so the header is asked.
have-libraries:
	@pkg-config --print-errors --exists $(PACKAGES) || \
		{ echo 'A library is missing: run scripts/deps to install it.' >&2; exit 1; }
	@pkg-config --atleast-version=2.14 jansson || \
		{ echo "jansson 2.14 or later is needed, and this is $$(pkg-config --modversion jansson)." >&2; exit 1; }
	@echo '_Static_assert(TREE_SITTER_LANGUAGE_VERSION >= 14, "");' | \
		$(CC) $(LANGUAGE) -include tree_sitter/api.h -fsyntax-only -xc - 2>/dev/null || \
		{ echo 'tree-sitter 0.20.7 or later is needed: this one cannot load the grammars.' >&2; exit 1; }

include scanner/learned/model.mk

## Generated files. A list is rewritten only when it changes, so that nothing is rebuilt in vain.

write-list = mkdir -p $(@D); printf '$(1)\n' $(2) | cmp -s - $@ || printf '$(1)\n' $(2) >$@

$(BUILD)/gen/commands.def: FORCE
	@$(call write-list,COMMAND(%s),$(COMMANDS))
$(BUILD)/gen/formats.def: FORCE
	@$(call write-list,FORMAT(%s),$(FORMATS))
$(BUILD)/gen/suites.def: FORCE
	@$(call write-list,SUITE(%s),$(SUITES))
$(BUILD)/gen/assets.list: FORCE
	@$(call write-list,%s,$(ASSETS))
$(BUILD)/gen/assets.c: $(BUILD)/gen/assets.list $(ASSETS) scripts/embed
	scripts/embed <$< >$@
$(BUILD)/gen/assets.o: $(BUILD)/gen/assets.c base/io/assets.h
	$(COMPILE) -c -o $@ $<
$(call objects,cli/catalog.c): $(BUILD)/gen/commands.def
$(call objects,output/format.c): $(BUILD)/gen/formats.def
$(call objects,tests/unit/main.c): $(BUILD)/gen/suites.def

# The tree-sitter grammars are their makers' generated code, so our warnings do not apply.
vendor/grammars/fetched: $(if $(filter-out $(notdir $(wildcard vendor/grammars/*)),$(GRAMMARS)),FORCE)
	scripts/fetch-grammars $(@D)
$(COMMON)/grammars/%.o: vendor/grammars/fetched
	@mkdir -p $(@D)
	for source in $(<D)/$*/src/*.c; do \
		$(CC) -O1 -fPIC -w -I$(<D)/$*/src -c -o $@.$${source##*/}.part $$source || exit; done
	$(CC) -r -nostdlib -o $@ $@.*.part && rm $@.*.part

## Tests. CK_RUN_SUITE=json picks one unit suite; E2E='tests/e2e/test_import.py -x' picks others.

E2E ?= tests/e2e
PEERS ?= cisco mcp-audit mcpsurface
# Many tests wait for a server or a time limit, so there are more of them at once than cores.
JOBS ?= $(shell echo $$(($$(nproc) * 2)))
RUN_PYTHON = TOOLCENSUS=$(abspath $(BUILD)/toolcensus) MAKEFLAGS= $(PYTHON) -B
PYTEST = $(RUN_PYTHON) -m pytest -q -rs -p no:cacheprovider

# One build serves the sanitized tests and the fuzzers. It shares what no flag of ours changes.
# The model's inner loops get ASan alone: the other checks make the model's tests time out.
SANITIZED = $(MAKE) --no-print-directory BUILD=$(BUILD)/sanitized COMMON=$(COMMON) CC=clang WERROR= \
	INNER_LOOPS='-fno-sanitize=undefined,fuzzer-no-link -Wno-pass-failed' \
	CFLAGS='-O1 -g1 -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all'

$(call objects,$(UNIT_SOURCES) $(FUZZ_SOURCES)): WARNINGS += -Wno-conversion \
	-Wno-missing-prototypes -Wno-format-extra-args
$(BUILD)/unit-tests: $(call objects,$(UNIT_SOURCES)) $(APP_OBJECTS) $(LIB_OBJECTS)
	$(LINK) -o $@ $^ $(shell pkg-config --libs check) $(APP_LIBS)

check: all $(BUILD)/unit-tests
	$(MAKE) --no-print-directory check-unit
	$(MAKE) --no-print-directory check-e2e
check-unit: $(BUILD)/unit-tests
	$<
check-e2e: all
	$(PYTEST) -n $(JOBS) --dist loadfile $(E2E)
check-sanitized:
	+$(SANITIZED) check
check-peers peers bench: export TOOLCENSUS_PEERS = $(abspath vendor/python)
check-peers: all peers
	$(PYTEST) -n $(JOBS) tests/peers
peers:
	for name in $(PEERS); do adapters/peer install $$name || exit; done
check-corpus: all
	SHARED=$(abspath $(SHARED)) $(PYTEST) -n 2 tests/corpus

# BENCH='rates vocab' picks benchmarks, and SIZES=36000 the sizes of the grown corpus.
bench: PEERS = mcpsurface
bench: all peers
	SHARED=$(abspath $(SHARED)) SIZES='$(SIZES)' PYTHONPATH=tests/e2e \
		$(RUN_PYTHON) tests/bench/harness.py $(BUILD)/bench $(BENCH)

# FUZZ='json sse' picks targets. With no FUZZ_SECONDS each makes a short, seeded run.
FUZZ_SECONDS ?= 0
FUZZ_TARGETS := $(wildcard tests/fuzz/fuzz_*.c)
fuzz:
	+$(SANITIZED) fuzzers
	tests/fuzz/run $(BUILD)/sanitized $(FUZZ_SECONDS) $(FUZZ)
fuzzers: $(if $(FUZZ),$(FUZZ:%=$(BUILD)/fuzz_%),$(FUZZ_TARGETS:tests/fuzz/%.c=$(BUILD)/%))
$(FUZZ_TARGETS:tests/fuzz/%.c=$(BUILD)/%): $(BUILD)/%: $(BUILD)/obj/tests/fuzz/%.o \
		$(call objects,$(filter-out $(FUZZ_TARGETS),$(FUZZ_SOURCES))) $(APP_OBJECTS) $(LIB_OBJECTS)
	$(LINK) -fsanitize=fuzzer -o $@ $^ $(APP_LIBS)

## Linters. FILES='a.c b.c' picks files for `make tidy`.

FILES ?= $(ALL_SOURCES) $(wildcard docs/examples/*.c)
lint: tidy
	scripts/lint
tidy: $(addprefix $(BUILD)/gen/,commands.def formats.def suites.def)
	@echo 'lint: clang-tidy'
	@printf '%s\n' $(FILES) | xargs -P "$$(nproc)" -I{} \
		clang-tidy --quiet {} -- $(LANGUAGE) -Iscanner -fno-caret-diagnostics

## Installing

BINDIR := $(PREFIX)/bin
SHAREDIR := $(PREFIX)/share
ADAPTERS := $(wildcard adapters/peer adapters/*.py adapters/example-rules/* docs/examples/guard.py)
INSTALLED := $(BINDIR)/toolcensus $(PREFIX)/include/toolcensus.h $(LIBDIR)/$(SONAME) \
	$(LIBDIR)/libtoolcensus.so $(LIBDIR)/libtoolcensus.a $(LIBDIR)/pkgconfig/toolcensus.pc \
	$(SHAREDIR)/man/man1/toolcensus.1 $(SHAREDIR)/bash-completion/completions/toolcensus \
	$(ZSHDIR)/_toolcensus $(ADAPTERS:%=$(SHAREDIR)/toolcensus/%)

install: all library
	umask 022 && mkdir -p $(foreach path,$(sort $(dir $(INSTALLED))),'$(DESTDIR)$(path)')
	install -m 755 $(BUILD)/toolcensus '$(DESTDIR)$(BINDIR)'
	install -m 644 $(BUILD)/toolcensus.h '$(DESTDIR)$(PREFIX)/include'
	install -m 644 $(BUILD)/$(SONAME) $(BUILD)/libtoolcensus.a '$(DESTDIR)$(LIBDIR)'
	for file in $(ADAPTERS); do \
		install -m $$([ -x $$file ] && echo 755 || echo 644) $$file \
			'$(DESTDIR)$(SHAREDIR)/toolcensus/'$$file || exit; done
	ln -sf $(SONAME) '$(DESTDIR)$(LIBDIR)/libtoolcensus.so'
	umask 022 && sed -e 's|@PREFIX@|$(PREFIX)|; s|@LIBDIR@|$(LIBDIR)|; s|@VERSION@|$(VERSION)|' \
		-e 's|@LIBS@|$(LIB_LIBS)|' scanner/toolcensus.pc.in \
		>'$(DESTDIR)$(LIBDIR)/pkgconfig/toolcensus.pc'
	umask 022 && $(BUILD)/toolcensus manual >'$(DESTDIR)$(SHAREDIR)/man/man1/toolcensus.1'
	umask 022 && $(BUILD)/toolcensus completion bash \
		>'$(DESTDIR)$(SHAREDIR)/bash-completion/completions/toolcensus'
	umask 022 && $(BUILD)/toolcensus completion zsh >'$(DESTDIR)$(ZSHDIR)/_toolcensus'

uninstall:
	rm -f $(foreach path,$(INSTALLED),'$(DESTDIR)$(path)')

# The archive holds the grammars, so it builds with no npm.
dist: vendor/grammars/fetched
	@mkdir -p $(BUILD)
	{ git ls-files && find vendor/grammars -type f; } | LC_ALL=C sort | tar --create --gzip \
		--owner=0 --group=0 --mtime="@$$(git log -1 --format=%ct)" \
		--transform 's|^|toolcensus-$(VERSION)/|' --files-from - \
		--file $(BUILD)/toolcensus-$(VERSION).tar.gz
	@echo 'Wrote $(BUILD)/toolcensus-$(VERSION).tar.gz'

deb: all library
	rm -rf $(BUILD)/deb
	$(MAKE) --no-print-directory install DESTDIR=$(abspath $(BUILD)/deb) PREFIX=/usr \
		LIBDIR=/usr/lib/$$($(CC) -print-multiarch) ZSHDIR=/usr/share/zsh/vendor-completions
	scripts/make-deb $(BUILD)/deb $(VERSION) $(BUILD)

clean:
	rm -rf $(BUILD)

-include $(patsubst %.o,%.d,$(call objects,$(ALL_SOURCES)))

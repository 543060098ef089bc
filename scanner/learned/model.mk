# The learned model: fetches its base, merges our tuning into it, and links the result in.

# A folder that holds the base model's model.safetensors and vocab.txt spares the download.
BASE_MODEL ?= vendor/model
TUNING ?= data/model/tuned.safetensors

# oneDNN has no pkg-config file. Its threads are OpenMP's, which we must be able to turn off.
MODEL_LIBS := -ldnnl -lgomp

$(BUILD)/obj/scanner/learned/arithmetic.o: | have-onednn
.PHONY: have-onednn
have-onednn:
	@$(CC) $(CPPFLAGS) -E -include dnnl.h - </dev/null >/dev/null 2>&1 || \
		{ echo 'oneDNN is missing: run scripts/deps to install it.' >&2; exit 1; }

# The same weights must give the same bits with any compiler, so no operations are fused.
EXACT := -ffp-contract=off
$(BUILD)/obj/scanner/learned/%.o: COMPILE += $(EXACT)
$(BUILD)/obj/scanner/learned/arithmetic.o: COMPILE += -O3 -fopenmp-simd $(INNER_LOOPS)

vendor/model/model.safetensors:
	scripts/base-model fetch $(@D)

$(BUILD)/model/merge: scripts/merge-model.c scanner/learned/weights.h | have-libraries
	@mkdir -p $(@D)
	$(CC) $(LANGUAGE) $(WARNINGS) $(EXACT) -O2 -o $@ $< $$(pkg-config --libs jansson libcrypto) -lm

$(BUILD)/model/weights: $(BUILD)/model/merge $(TUNING) | $(BASE_MODEL)/model.safetensors
	scripts/base-model check '$(BASE_MODEL)'
	$< '$(BASE_MODEL)/model.safetensors' '$(BASE_MODEL)/vocab.txt' $(TUNING) >$@

# ccache does not see what .incbin reads.
$(BUILD)/model/weights.o: scanner/learned/weights.S $(BUILD)/model/weights
	CCACHE_DISABLE=1 $(CC) -DWEIGHTS_FILE='"$(BUILD)/model/weights"' -c -o $@ $<

/* Links in the file that scripts/merge-model.c writes, as the struct of weights.h. */
    .section .rodata
    .balign 64
    .global tc_model_weights
    .hidden tc_model_weights
    .type tc_model_weights, %object
tc_model_weights:
    .incbin WEIGHTS_FILE
    .size tc_model_weights, . - tc_model_weights

    .section .note.GNU-stack, "", %progbits

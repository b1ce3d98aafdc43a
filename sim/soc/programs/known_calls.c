/* Functions whose calls and instructions can be counted by eye. */
void mixed(void), countdown(unsigned turns), tail_caller(void);

#define FUNCTION(name, body) \
    __asm__(".text\n.type " #name ", @function\n" #name ":\n" body "\n.size " #name ", . - " #name)

FUNCTION(mixed, "xor t0, t0, t1; srli t0, t0, 1; remu t0, t0, t1; addi t0, t0, 1; lw t0, 0(sp); ret");
FUNCTION(countdown, "addi a0, a0, -1; bnez a0, countdown; ret");
FUNCTION(tail_caller, "j mixed");

int main(void) {
    for (int call = 0; call < 7; call++) {
        mixed();
    }
    countdown(60000);
    tail_caller();
    return 0;
}

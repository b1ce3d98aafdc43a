# A bare-metal LiteX program, which one line gives libwattle.
HERE := $(dir $(lastword $(MAKEFILE_LIST)))
include $(BUILD_DIR)/software/include/generated/variables.mak
include $(SOC_DIRECTORY)/software/common.mak

OBJECTS = crt0.o main.o
include $(shell wattle path makefile)

program.bin: program.elf
	$(OBJCOPY) -O binary $< $@

program.elf: $(OBJECTS)
	$(CC) $(LDFLAGS) -T $(SOC_DIRECTORY)/software/demo/linker.ld -N -o $@ $(OBJECTS) \
		$(PACKAGES:%=-L$(BUILD_DIR)/software/%) -Wl,--gc-sections \
		-Wl,--start-group $(LIBS:lib%=-l%) -Wl,--end-group

VPATH = $(HERE):$(CPU_DIRECTORY)
-include $(OBJECTS:.o=.d)

%.o: %.c
	$(compile)

%.o: %.S
	$(assemble)

# make [all] | lib | test | bench | profile | flash | board-test | clean     See docs/cortex-m4.md.
BUILD ?= build
CPU ?= cortex-m4
OPT ?= -O2
ASSEMBLY ?= $(if $(call defines,__ARM_FEATURE_DSP),1,0)
# Of the firmware here. The libraries use no floating point, and link with either.
FLOAT_ABI ?= soft
MHZ ?= 24
# Stack that is zeroed after each call that handles a secret. The tests check that it is enough.
STACK_WIPE ?= $(if $(IS_DEFAULT),1280,3072)
CROSS ?= arm-none-eabi-
# Or clang, which then borrows GCC's C library and linker.
CC = $(CROSS)gcc
# Needs this package, and for all but `all`, `lib` and `flash` its extra [arm].
PYTHON ?= ../.venv/bin/python
# The key that the boot loader trusts, private (*.key) or public, and the one that fixed_key holds.
VENDOR_KEY ?= $(BUILD)/vendor.key
DEVICE_KEY ?= $(BUILD)/device.key
# What `make flash` writes, and with which of openocd and st-flash.
IMAGE ?= bench
PAYLOAD ?=
FLASHER ?= openocd

.PHONY: all lib test bench profile flash board-test clean always
.SECONDARY:
.DELETE_ON_ERROR:

# ---- The compiler and the core ----

IS_CLANG := $(findstring clang,$(shell $(CC) --version 2>/dev/null))
ifdef IS_CLANG
NEWLIB := $(dir $(shell $(CROSS)gcc -print-file-name=libc.a))..
CLANG_FLAGS = --target=arm-none-eabi -fshort-enums -isystem $(NEWLIB)/include
endif
CPU_FLAGS = -mthumb -mcpu=$(CPU)
MACROS := $(shell $(CC) $(CLANG_FLAGS) $(CPU_FLAGS) -dM -E -x c /dev/null 2>/dev/null)
defines = $(filter $(1),$(MACROS))

IS_DEFAULT = $(filter cortex-m4/1/-O2/,$(CPU)/$(ASSEMBLY)/$(OPT)/$(IS_CLANG)$(CODE_FLAGS))
CODE_FLAGS = $(firstword $(word 2,$(OPT)) $(filter-out -W% -g%,$(CFLAGS)))
# These cores have no long multiplication that takes a fixed time, so they are given no signer.
VERIFIES_ONLY = $(call defines,__ARM_ARCH_6M__ __ARM_ARCH_7M__ __ARM_ARCH_8M_BASE__)
# The board is an STM32F407. Two other cores have a machine in QEMU, for the tests.
MACHINE = $(if $(filter cortex-m33%,$(CPU)),mps2-an505,$(if $(filter cortex-m0%,$(CPU)),microbit))

CORE = ../falcon_c
compile = $(CC) $(CLANG_FLAGS) $(CPU_FLAGS) $(1) $(OPT) -g -std=c11 -Wall -Wextra \
    -ffunction-sections -fdata-sections -I$(CORE) -I. -DFALCON_WITH_NATIVE=0 \
    -DFALCON_WITH_M4_ASSEMBLY=$(ASSEMBLY) -DFALCON_STACK_WIPE_BYTES=$(STACK_WIPE) $(CFLAGS)
COMPILE_LIBRARY = $(call compile,-mfloat-abi=soft -include any_float_abi.h)
COMPILE = $(call compile,-mfloat-abi=$(FLOAT_ABI) -DBOARD_MHZ=$(MHZ))
LINKER = $(if $(IS_CLANG),$(CROSS)gcc,$(CC))
LINK = $(LINKER) $(CPU_FLAGS) -mfloat-abi=$(FLOAT_ABI) -nostartfiles -Wl,--gc-sections \
    -Wl,-z,noexecstack $(PLACE) -T $(firstword $(LAYOUT))

objects = $(patsubst %,$(BUILD)/%.o,$(subst $(CORE)/,core/,$(1)))
KERNELS := $(if $(filter 1,$(ASSEMBLY)),$(wildcard $(CORE)/*/*_m4.S $(CORE)/*/*/*_m4.S))
LIBRARY = $(wildcard $(CORE)/api/*.c $(CORE)/base/*.c) $(CORE)/engines/emulated.c $(KERNELS)
VERIFY_LIBRARY = $(CORE)/api/verify.c $(CORE)/api/misc.c verify_engine.c \
    $(filter $(CORE)/hash/% $(CORE)/modq/% $(CORE)/codec/%,$(KERNELS))
LIBRARIES = $(BUILD)/libfalcon_verify.a $(if $(VERIFIES_ONLY),,$(BUILD)/libfalcon.a)

VERIFYING_FIRMWARE = tests/verifier tests/sizes
TWINS = $(if $(KERNELS),$(basename $(wildcard tests/twins_*.c)))
ifeq ($(MACHINE),)
BOARD = $(wildcard board/*.c)
LAYOUT = board/stm32f407.ld board/sections.ld
FIRMWARE = boot_check fixed_key bench bench1024 keygen_bench
SIGNED = $(BUILD)/$(if $(filter %.key,$(VENDOR_KEY)),application.payload,made/unsigned)
TEST_FIRMWARE = tests/server tests/board_test $(TWINS) $(if $(KERNELS),tests/traces)
else
BOARD = board/startup.c board/print.c board/stack.c tests/machines/semihosted.c
LAYOUT = tests/machines/$(MACHINE).ld board/sections.ld
TEST_FIRMWARE = $(if $(VERIFIES_ONLY),,tests/server $(TWINS))
endif

# The rules of the assembly apply only with it, and the budgets only to the default build.
TESTS ?= $(patsubst %,tests/test_%.py,libraries verifier $(if $(VERIFIES_ONLY),,scheme) \
    $(if $(KERNELS),kernels) \
    $(if $(MACHINE),,examples chip board_test $(if $(KERNELS),constant_time)) \
    $(if $(IS_DEFAULT),makefile budgets))

# ---- Commands ----

all: lib $(FIRMWARE:%=$(BUILD)/%.elf) $(FIRMWARE:%=$(BUILD)/%.bin) $(SIGNED)

lib: $(LIBRARIES)

FLASH_SIZES = $(if $(MACHINE),,$(BUILD)/verify_only.elf $(BUILD)/sign_only.elf)

test: all $(patsubst %,$(BUILD)/%.elf,$(TEST_FIRMWARE) $(VERIFYING_FIRMWARE)) $(FLASH_SIZES)
	PYTHONPATH=.:.. FIRMWARE=$(abspath $(BUILD)) CROSS=$(CROSS) CPU=$(CPU) MHZ=$(MHZ) \
	    $(PYTHON) -m pytest $(TESTS) $(PYTEST)

bench: all $(FLASH_SIZES)
	$(PYTHON) -m tools.report $(BUILD) $(BENCH)

profile: $(BUILD)/bench.elf $(BUILD)/keygen_bench.elf
	$(PYTHON) -m tools.profile $< bench_verify bench_sign bench_sign_expanded
	$(PYTHON) -m tools.profile $(BUILD)/keygen_bench.elf bench_keygen

flash: $(BUILD)/$(IMAGE).bin $(PAYLOAD)
	$(call write,$<,0x08000000)
	$(if $(PAYLOAD),$(call write,$(PAYLOAD),0x08080000))

board-test: $(BUILD)/tests/board_test.bin $(BUILD)/tests/board_test.elf
	$(if $(PORT),,$(error name the serial port, as in `make board-test PORT=/dev/ttyUSB0`))
	$(call write,$<,0x08000000)
	PYTHONPATH=.. $(PYTHON) -m tools.board_test $(PORT) $(<:.bin=.elf) $(BOARD_TEST)

write = $(or $(call $(FLASHER),$(1),$(2)),$(error FLASHER must be openocd or st-flash))
openocd = openocd -f board/stm32f4discovery.cfg -c "program $(1) verify reset exit $(2)"
st-flash = st-flash --reset write $(1) $(2)

clean:
	rm -rf $(BUILD)

# ---- Libraries and images ----

$(BUILD)/libfalcon.a: $(call objects,$(LIBRARY))
$(BUILD)/libfalcon_verify.a: $(call objects,$(VERIFY_LIBRARY))
$(BUILD)/%.a:
	$(if $(filter %/$(@F),$(LIBRARIES)),,$(error $(CPU) cannot sign in constant time, so it has no $(@F)))
	rm -f $@ && $(CROSS)ar rcs $@ $^

$(BUILD)/boot_check.elf: $(BUILD)/examples/boot_check.c.o $(BUILD)/made/vendor_key.o \
    $(BUILD)/libfalcon_verify.a
$(BUILD)/fixed_key.elf: $(BUILD)/examples/fixed_key.c.o $(BUILD)/made/device_key.o \
    $(BUILD)/libfalcon.a
$(BUILD)/bench.elf: $(BUILD)/bench/bench.c.o $(BUILD)/made/bench_512.o $(BUILD)/libfalcon.a
$(BUILD)/bench1024.elf: $(BUILD)/bench/bench.c.o $(BUILD)/made/bench_1024.o $(BUILD)/libfalcon.a
$(BUILD)/keygen_bench.elf: $(BUILD)/bench/keygen.c.o $(BUILD)/libfalcon.a
$(VERIFYING_FIRMWARE:%=$(BUILD)/%.elf): %.elf: %.c.o $(BUILD)/libfalcon_verify.a
$(TEST_FIRMWARE:%=$(BUILD)/%.elf): %.elf: %.c.o $(BUILD)/libfalcon.a
$(BUILD)/%.elf: $(call objects,$(BOARD)) $(LAYOUT)
	$(PRIVATELY) $(LINK) $(filter %.o,$^) $(filter %.a,$^) -o $@

# All the flash that it takes to verify, and to load a key and sign with it.
$(BUILD)/verify_only.elf: $(BUILD)/libfalcon_verify.a $(LAYOUT)
	$(LINK) -Wl,--entry=falcon_verify_encoded $< -o $@
$(BUILD)/sign_only.elf: $(BUILD)/libfalcon.a $(LAYOUT)
	$(LINK) -Wl,--entry=falcon_sign,-u,falcon_load_private_key,-u,falcon_wipe $< -o $@

# The image that boot_check starts. It runs from the payload, after the header.
$(BUILD)/application.elf: PLACE = -Wl,--defsym=image_start=0x08080800
$(BUILD)/application.elf: $(BUILD)/examples/application.c.o

$(BUILD)/%.bin: $(BUILD)/%.elf
	$(PRIVATELY) $(CROSS)objcopy -O binary $< $@

$(BUILD)/core/%.o: $(CORE)/% $(BUILD)/flags
	@mkdir -p $(@D)
	$(COMPILE_LIBRARY) -MMD -MP -c $< -o $@

$(BUILD)/verify_engine.c.o: verify_engine.c $(BUILD)/flags
	$(COMPILE_LIBRARY) -MMD -MP -c $< -o $@

$(BUILD)/%.c.o: %.c $(BUILD)/flags
	@mkdir -p $(@D)
	$(COMPILE) -MMD -MP -c $< -o $@

$(BUILD)/made/%.o: $(BUILD)/made/%.c $(BUILD)/flags
	$(PRIVATELY) $(COMPILE) -MMD -MP -c $< -o $@

# All that decides the outputs, other than the text of a source. It is rewritten when it changes.
$(BUILD)/flags: export SETTINGS = $(COMPILE_LIBRARY) $(COMPILE) $(LIBRARY) $(BOARD)
$(BUILD)/flags: always
	@mkdir -p $(BUILD)/made
	@{ printf '%s\n' "$$SETTINGS" && $(CC) --version && $(LINKER) --version && cksum Makefile; } >$@.new
	@if cmp -s $@.new $@; then rm $@.new; else rm -f $(BUILD)/*.a && mv $@.new $@; fi

# ---- Keys and signatures, made on the host ----

PACKAGE = $(if $(filter ../.venv/%,$(PYTHON)),../.venv/installed-arm)

../.venv/installed-arm: always
	@$(MAKE) -s -C .. .venv/installed-arm

# These hold the device's private key, so they are kept from other users and from compiler caches.
SECRETS = $(BUILD)/made/device_key.o $(BUILD)/fixed_key.elf $(BUILD)/fixed_key.bin
PRIVATELY = $(if $(filter $(abspath $@),$(abspath $(SECRETS))),rm -f $@ && umask 077 && CCACHE_DISABLE=1)

$(BUILD)/vendor.key $(BUILD)/device.key: | $(PACKAGE) $(BUILD)/flags
	test -e $@ || $(PYTHON) -m falcon keygen --force --no-password -o $(basename $@)

# A date says nothing of which key a file holds, or which package expands it. So the tools run
# every time, and leave an output alone if it is right.
$(BUILD)/made/vendor_key.c: $(VENDOR_KEY) always | $(PACKAGE) $(BUILD)/flags
	@$(PYTHON) -m tools.export_key --public $(VENDOR_KEY) vendor_key -o $@ --say "boot_check trusts"

$(BUILD)/made/device_key.c: $(DEVICE_KEY) always | $(PACKAGE) $(BUILD)/flags
	@$(PYTHON) -m tools.export_key $(DEVICE_KEY) device_key -o $@ --say "fixed_key signs as"

$(BUILD)/made/bench_512.c $(BUILD)/made/bench_1024.c: $(BUILD)/made/bench_%.c: always \
    | $(PACKAGE) $(BUILD)/flags
	@$(PYTHON) -m tools.bench_data $* -o $@

$(BUILD)/application.payload: $(BUILD)/application.bin $(BUILD)/made/vendor_key.c tools/pack_image.py
	rm -f $@ $<.sig && $(PYTHON) -m falcon sign -k $(VENDOR_KEY) $<
	$(PYTHON) -m tools.pack_image $< $<.sig --key $(VENDOR_KEY) -o $@

# With a public key alone nothing can be signed, and a payload of an earlier key must not stay.
$(BUILD)/made/unsigned: $(BUILD)/application.bin $(BUILD)/made/vendor_key.c
	rm -f $(BUILD)/application.payload $<.sig && touch $@

-include $(shell find $(BUILD) -name '*.d' 2>/dev/null)

/* The board has 4 MB of each memory. The linker's command gives flashStart and ramBytes. */
MEMORY {
  flash (rx) : ORIGIN = flashStart, LENGTH = 2M
  ram (rw) : ORIGIN = 0x20000000, LENGTH = ramBytes
}

ENTRY(onReset)

SECTIONS {
  .text : { KEEP(*(.vectors)) *(.text* .rodata*) } > flash
  .ARM.exidx : { *(.ARM.exidx*) } > flash
  .data : { dataStart = .; *(.data*) dataEnd = .; } > ram AT > flash
  .bss (NOLOAD) : { *(.bss* COMMON) zerosEnd = .; } > ram
  .init_array : { KEEP(*(.preinit_array* .init_array*)) } > flash
}

ASSERT(SIZEOF(.init_array) == 0, "board.c runs no constructors")
dataInFlash = LOADADDR(.data);
stackTop = ORIGIN(ram) + LENGTH(ram);

/* In another SoC, wattle.mk defines each WT_HAS_ macro from LiteX's memory map. */

/* The MPS2 AN386 board, a Cortex-M4. It has more RAM, but all that is named here gets painted. */
MEMORY
{
  FLASH : ORIGIN = 0x00000000, LENGTH = 4M
  RAM   : ORIGIN = 0x20000000, LENGTH = 1M
}

package omp.platform.windows;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * A GROUP_AFFINITY: a pointer-sized mask, a 16-bit group and three zero words. Since a CPU's id is
 * 64 times its group plus its number, the bits are word {@code group} of the runtime's masks.
 */
record GroupMask(int group, long bits) {
  static int size(int pointerBytes) {
    return pointerBytes + 8;
  }

  static GroupMask read(Struct struct, int offset) {
    return new GroupMask(struct.u16(offset + struct.pointerBytes()), struct.pointer(offset));
  }

  /** Returns the group that has most of a mask's CPUs, since a thread runs in only one. */
  static GroupMask fullest(long[] mask) {
    GroupMask best = new GroupMask(0, 0);
    for (int group = 0; group < mask.length; group++) {
      if (Long.bitCount(mask[group]) > Long.bitCount(best.bits)) {
        best = new GroupMask(group, mask[group]);
      }
    }
    return best;
  }

  byte[] toBytes(int pointerBytes) {
    ByteBuffer bytes = ByteBuffer.allocate(size(pointerBytes)).order(ByteOrder.LITTLE_ENDIAN);
    // With 4-byte pointers the group overwrites the upper half of the bits, which is zero.
    return bytes.putLong(0, bits).putShort(pointerBytes, (short) group).array();
  }

  long[] toMask() {
    long[] mask = new long[group + 1];
    mask[group] = bits;
    return mask;
  }
}

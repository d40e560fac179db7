package omp.platform.windows;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Bytes that Windows filled in. A read outside them throws IndexOutOfBoundsException. */
final class Struct {
  private final ByteBuffer bytes;
  private final int pointerBytes;

  Struct(byte[] bytes, int length, int pointerBytes) {
    this(ByteBuffer.wrap(bytes).slice(0, length), pointerBytes);
  }

  private Struct(ByteBuffer bytes, int pointerBytes) {
    this.bytes = bytes.order(ByteOrder.LITTLE_ENDIAN);
    this.pointerBytes = pointerBytes;
  }

  int length() {
    return bytes.limit();
  }

  int pointerBytes() {
    return pointerBytes;
  }

  Struct part(int offset, int length) {
    return new Struct(bytes.slice(offset, length), pointerBytes);
  }

  int u8(int offset) {
    return Byte.toUnsignedInt(bytes.get(offset));
  }

  int u16(int offset) {
    return Short.toUnsignedInt(bytes.getShort(offset));
  }

  int i32(int offset) {
    return bytes.getInt(offset);
  }

  long pointer(int offset) {
    return pointerBytes == Long.BYTES ? bytes.getLong(offset) : Integer.toUnsignedLong(i32(offset));
  }
}

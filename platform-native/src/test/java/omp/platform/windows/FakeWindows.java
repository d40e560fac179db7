package omp.platform.windows;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A made-up Windows machine, which lays out its buffers as the SDK's headers say. */
@SuppressWarnings("ByteBufferBackingArray") // Every buffer here comes from allocate.
final class FakeWindows implements WindowsCalls {
  static final long SELF = 4242;

  final List<Integer> offeredSizes = new ArrayList<>();
  long restriction;
  GroupMask affinity = new GroupMask(0, 1);
  byte[] processors;
  byte[] processes = new byte[0];
  int status;

  private final int pointerBytes;
  private final int[] groupSizes;

  /** Each group is a NUMA node with one cache, and has two-thread cores. One package has all. */
  FakeWindows(int pointerBytes, int... groupSizes) {
    this.pointerBytes = pointerBytes;
    this.groupSizes = groupSizes;
    ByteBuffer out = buffer(1 << 16);
    List<GroupMask> groups = new ArrayList<>();
    for (int group = 0; group < groupSizes.length; group++) {
      List<GroupMask> whole = List.of(new GroupMask(group, -1L >>> (64 - groupSizes[group])));
      groups.addAll(whole);
      relation(out, 1, group + 10, 32, 0, whole);
      relation(out, 2, 3, 40, 0, whole);
      for (int cpu = 0; cpu < groupSizes[group]; cpu += 2) {
        relation(out, 0, 1, 32, 1, List.of(new GroupMask(group, 3L << cpu)));
        relation(out, 2, 2, 40, 1, List.of(new GroupMask(group, 3L << cpu)));
      }
    }
    relation(out, 4, 0, 32, 0, List.of());
    relation(out, 3, 0, 32, groups.size(), groups);
    processors = Arrays.copyOf(out.array(), out.position());
  }

  /** Lists processes 0, 1 and so on, given their threads' states. The last thread is the reader. */
  void run(int[]... states) {
    boolean wide = pointerBytes == 8;
    int header = wide ? 256 : 184;
    int threadSize = wide ? 80 : 64;
    ByteBuffer out = buffer(1 << 20);
    int start = 0;
    for (int id = 0; id < states.length; id++) {
      boolean last = id == states.length - 1;
      int size = header + threadSize * states[id].length;
      out.putInt(start, last ? 0 : size + 24).putInt(start + 4, states[id].length);
      out.putInt(start + (wide ? 80 : 68), id);
      for (int i = 0; i < states[id].length; i++) {
        out.putInt(start + header + i * threadSize + (wide ? 68 : 52), states[id][i]);
      }
      if (last) {
        out.putInt(start + size - threadSize + (wide ? 48 : 36), (int) SELF);
      }
      start += last ? size : size + 24;
    }
    processes = Arrays.copyOf(out.array(), start);
  }

  private void relation(
      ByteBuffer out, int kind, int first, int masksAt, int count, List<GroupMask> masks) {
    int start = out.position();
    out.putInt(kind).putInt(masksAt + masks.size() * (pointerBytes + 8)).putInt(first);
    out.position(start + masksAt - 2).putShort((short) count);
    masks.forEach(mask -> out.put(mask.toBytes(pointerBytes)));
  }

  private static ByteBuffer buffer(int size) {
    return ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN);
  }

  @Override
  public int pointerBytes() {
    return pointerBytes;
  }

  @Override
  public int groupCount() {
    return groupSizes.length;
  }

  @Override
  public int processorCount(int group) {
    return groupSizes[group];
  }

  @Override
  public long processRestriction() {
    return restriction;
  }

  @Override
  public GroupMask threadAffinity() {
    return affinity;
  }

  @Override
  public void setThreadAffinity(GroupMask mask) {
    affinity = mask;
  }

  @Override
  public Struct currentProcessor() {
    byte number = (byte) Long.numberOfTrailingZeros(affinity.bits());
    return new Struct(new byte[] {(byte) affinity.group(), 0, number, 0}, 4, pointerBytes);
  }

  @Override
  public long threadId() {
    return SELF;
  }

  @Override
  public long counterFrequency() {
    return 10_000_000;
  }

  @Override
  public Struct processors() {
    return new Struct(processors, processors.length, pointerBytes);
  }

  @Override
  public int processes(byte[] buffer, int[] length) {
    offeredSizes.add(buffer.length);
    if (buffer.length < processes.length) {
      return LENGTH_MISMATCH;
    }
    System.arraycopy(processes, 0, buffer, 0, processes.length);
    length[0] = processes.length;
    return status;
  }
}

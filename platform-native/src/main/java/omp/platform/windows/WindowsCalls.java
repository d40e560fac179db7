package omp.platform.windows;

import omp.internal.spi.PlatformException;

/** The system calls, one to a method, so that all logic can be tested on made-up machines. */
interface WindowsCalls {
  /** The status with which NtQuerySystemInformation asks for a larger buffer. */
  int LENGTH_MISMATCH = 0xC0000004;

  int pointerBytes();

  int groupCount();

  int processorCount(int group);

  /** Returns the process's mask within its primary group, or 0 if it is not restricted. */
  long processRestriction() throws PlatformException;

  GroupMask threadAffinity() throws PlatformException;

  void setThreadAffinity(GroupMask mask) throws PlatformException;

  /** Returns a PROCESSOR_NUMBER: a 16-bit group and an 8-bit number. */
  Struct currentProcessor();

  long threadId();

  long counterFrequency();

  /** Returns the records of GetLogicalProcessorInformationEx for every relationship. */
  Struct processors() throws PlatformException;

  /** Fills the buffer with SystemProcessInformation, stores its length, and returns the status. */
  int processes(byte[] buffer, int[] length);
}

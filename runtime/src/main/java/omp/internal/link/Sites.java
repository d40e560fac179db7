package omp.internal.link;

import java.lang.invoke.CallSite;
import java.lang.invoke.ConstantCallSite;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.lang.invoke.VarHandle;
import java.lang.invoke.VarHandle.AccessMode;
import omp.internal.config.Settings;
import omp.internal.copy.ThreadCopies;
import omp.internal.debug.ShutdownWatch;
import omp.internal.loop.LoopMember;
import omp.internal.sync.Mutex;
import omp.internal.team.Site;
import org.jspecify.annotations.Nullable;

/** The bootstrap methods of generated code, and the look-up of the calling thread's member. */
public final class Sites {
  static {
    if (Settings.HANDLE_SIGNALS) {
      ShutdownWatch.install();
    }
  }

  private Sites() {}

  public static LoopMember member() {
    return LoopMember.current();
  }

  /** Returns what an earlier look-up of the same frame has found, if there was one. */
  public static LoopMember knownMember(@Nullable LoopMember known) {
    return known != null ? known : LoopMember.current();
  }

  /** Starts an outlined body. Throws if its caller was made for another version of the class. */
  public static void expect(LoopMember member, int convention) {
    if (member.convention != convention) {
      throw new IllegalStateException(
          "a hot swap changed which variables this construct uses, or how, while its method was running; call the method again");
    }
  }

  /** Links a construct that stays in its method. */
  public static Object site(Lookup lookup, String directive, Object type, Object description) {
    return outlined(lookup, directive, type, description, null);
  }

  /**
   * Links a construct whose body is a method of its own. These are the very types with which the
   * JVM calls a bootstrap method, so it generates no adapters, which would slow down start-up.
   *
   * @param description {@code format;flags;line;method;file}
   */
  public static Object outlined(
      Lookup lookup, String directive, Object type, Object description, @Nullable Object body) {
    String[] parts = description.toString().split(";", 5);
    if (Integer.parseInt(parts[0]) > Lowered.FORMAT) {
      throw new UnsupportedClassVersionError(
          lookup.lookupClass().getName()
              + " was woven to format "
              + parts[0]
              + " by a newer omp-agent, and this one reads formats up to "
              + Lowered.FORMAT
              + "; upgrade omp-agent, or weave the class again with this one");
    }
    Site site =
        new Site(
            directive,
            Integer.parseInt(parts[1]),
            parts[4],
            parts[3],
            Integer.parseInt(parts[2]),
            (MethodHandle) body);
    return constant((MethodType) type, site);
  }

  public static CallSite critical(Lookup lookup, String unused, MethodType type, String name) {
    return constant(type, Mutex.critical(name));
  }

  /** Links the copies of a threadprivate field, whose class has a method for its first value. */
  public static CallSite threadCopies(Lookup lookup, String field, MethodType type, Class<?> owner)
      throws ReflectiveOperationException {
    MethodHandle initial =
        lookup.findStatic(owner, "omp$initial$" + field, MethodType.methodType(Object.class));
    return constant(type, ThreadCopies.of(owner, field, initial));
  }

  /** Links {@code (receiver?, expected, value) boolean}. */
  public static CallSite fieldCas(Lookup lookup, String field, MethodType type, Class<?> owner)
      throws ReflectiveOperationException {
    return access(lookup, field, type, owner, AccessMode.COMPARE_AND_SET, 2);
  }

  /** Links {@code (receiver?, amount) void}. */
  public static CallSite fieldAdd(Lookup lookup, String field, MethodType type, Class<?> owner)
      throws ReflectiveOperationException {
    return access(lookup, field, type, owner, AccessMode.GET_AND_ADD, 1);
  }

  private static CallSite access(
      Lookup lookup, String field, MethodType type, Class<?> owner, AccessMode mode, int values)
      throws ReflectiveOperationException {
    Class<?> fieldType = type.lastParameterType();
    VarHandle handle =
        type.parameterCount() == values
            ? lookup.findStaticVarHandle(owner, field, fieldType)
            : lookup.findVarHandle(owner, field, fieldType);
    return new ConstantCallSite(handle.toMethodHandle(mode).asType(type));
  }

  private static CallSite constant(MethodType type, Object value) {
    return new ConstantCallSite(MethodHandles.constant(type.returnType(), value));
  }
}

package omp.agent.sharing;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import omp.agent.flow.Insns;
import omp.agent.flow.MethodFlow;
import omp.agent.scan.Classes;
import omp.internal.link.Hazards;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;

/** Calls that are known to race when several threads make them on one object. */
final class UnsafeCalls {
  /** How the names of the methods begin that change a collection or a builder of strings. */
  private static final String MUTATORS =
      "add append clear compute delete flip insert merge offer poll pop push put remove setLength";

  private UnsafeCalls() {}

  /** The same for the JDK's other types that keep state between calls and have no safe subtype. */
  private static @Nullable String mutatorsOf(String type) {
    return switch (type) {
      // Neighbouring bits share a word, unlike the elements of a list.
      case "java/util/BitSet" -> "set clear flip and or xor";
      case "java/util/Iterator",
          "java/util/ListIterator",
          "java/util/PrimitiveIterator$OfInt",
          "java/util/PrimitiveIterator$OfLong",
          "java/util/PrimitiveIterator$OfDouble",
          "java/util/Enumeration",
          "java/util/Scanner",
          "java/util/StringTokenizer" ->
          "next";
      case "java/util/SplittableRandom" -> "next split";
      case "java/util/IntSummaryStatistics",
          "java/util/LongSummaryStatistics",
          "java/util/DoubleSummaryStatistics" ->
          "accept combine";
      case "java/security/MessageDigest",
          "javax/crypto/Cipher",
          "javax/crypto/Mac",
          "java/util/zip/Checksum",
          "java/util/zip/CRC32",
          "java/util/zip/CRC32C",
          "java/util/zip/Adler32" ->
          "update digest doFinal init reset";
      case "java/util/zip/Deflater", "java/util/zip/Inflater" -> "setInput reset";
      case "java/text/DateFormat", "java/text/SimpleDateFormat" -> "format parse";
      case "java/util/Calendar", "java/util/GregorianCalendar" -> "set add roll clear";
      case "java/util/regex/Matcher" -> "reset find matches lookingAt replace";
      case "java/awt/Graphics", "java/awt/Graphics2D" -> "setColor setPaint";
      default -> null;
    };
  }

  /** Whether the call changes an object of the JDK, which may or may not be thread-safe. */
  static boolean mayChangeReceiver(AbstractInsnNode insn) {
    if (!(insn instanceof MethodInsnNode call) || call.getOpcode() == Opcodes.INVOKESTATIC) {
      return false;
    } else if (isBuffer(call.owner)) {
      return movesPosition(call);
    }
    String mutators = mutatorsOf(call.owner);
    if (mutators == null && (isUnsafeCollection(call.owner) || isCollectionInterface(call))) {
      mutators = MUTATORS;
    }
    for (String prefix : mutators == null ? new String[0] : mutators.split(" ", -1)) {
      if (call.name.startsWith(prefix)) {
        return true;
      }
    }
    return false;
  }

  /** Of a call that may change its receiver: whether that is known not to be thread-safe. */
  static boolean isUnsafe(MethodFlow flow, Classes classes, int call) {
    return !isCollectionInterface((MethodInsnNode) flow.insn(call))
        || isMadeUnsafe(flow, classes, flow.operand(call, 0));
  }

  /** Whether its receiver gathers values, so that several iterations may pick it by one key. */
  static boolean gathers(MethodInsnNode call) {
    return isUnsafeCollection(call.owner)
        || isCollectionInterface(call)
        || call.owner.equals("java/util/BitSet")
        || call.owner.endsWith("SummaryStatistics");
  }

  private static boolean isUnsafeCollection(String type) {
    return Hazards.isUnsafe(type.replace('/', '.'));
  }

  private static boolean isCollectionInterface(MethodInsnNode call) {
    return call.itf
        && mutatorsOf(call.owner) == null
        && (call.owner.equals("java/lang/Appendable")
            || (call.owner.startsWith("java/util/")
                && call.owner.lastIndexOf('/') == "java/util".length()));
  }

  private static boolean isBuffer(String type) {
    return type.startsWith("java/nio/") && type.endsWith("Buffer");
  }

  /** The absolute forms of {@code get} and {@code put} start with an index. */
  private static boolean movesPosition(MethodInsnNode call) {
    boolean startsWithInt = call.desc.startsWith("(I");
    return (call.name.startsWith("get") && !startsWithInt)
        || (call.name.startsWith("put") && (!startsWithInt || call.desc.startsWith("(I)")))
        || (call.name.equals("position") && startsWithInt);
  }

  /**
   * The position of the array that a bulk operation of the JDK writes, or -1. An offset may follow.
   */
  static int overwrittenArgument(AbstractInsnNode insn) {
    if (!(insn instanceof MethodInsnNode call)) {
      return -1;
    } else if (call.owner.equals("java/util/Arrays")) {
      return call.name.equals("fill") || call.name.equals("sort") || call.name.equals("setAll")
          ? 0
          : -1;
    }
    return call.owner.equals("java/lang/System") && call.name.equals("arraycopy") ? 2 : -1;
  }

  /** Whether the variable is only ever given a new object of such a class. */
  private static boolean isMadeUnsafe(MethodFlow flow, Classes classes, int value) {
    Set<String> made = classesMadeFor(flow, classes, value);
    for (String type : made) {
      if (!isUnsafeCollection(type)) {
        return false;
      }
    }
    return !made.isEmpty();
  }

  /** The classes of the new objects that a variable is given; none if it is given anything else. */
  static Set<String> classesMadeFor(MethodFlow flow, Classes classes, int value) {
    if (!(flow.insn(value) instanceof FieldInsnNode field)) {
      int source = flow.stored(flow.definition(value));
      return flow.insn(source) instanceof TypeInsnNode creation
              && creation.getOpcode() == Opcodes.NEW
          ? Set.of(creation.desc)
          : Set.of();
    }
    ClassNode owner = classes.ownerOf(field);
    Set<String> made = new HashSet<>();
    for (MethodNode method : owner == null ? List.<MethodNode>of() : owner.methods) {
      for (AbstractInsnNode insn : method.instructions) {
        if (Insns.storesField(insn) && ((FieldInsnNode) insn).name.equals(field.name)) {
          if (!(insn.getPrevious() instanceof MethodInsnNode init) || !init.name.equals("<init>")) {
            return Set.of();
          }
          made.add(init.owner);
        }
      }
    }
    return made;
  }
}

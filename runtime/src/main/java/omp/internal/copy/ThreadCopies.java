package omp.internal.copy;

import java.lang.invoke.MethodHandle;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import omp.internal.reduce.Boxes;
import omp.internal.team.Member;
import omp.internal.team.Unwind;
import org.jspecify.annotations.Nullable;

/**
 * The copies of one threadprivate field. A copy belongs to a thread number of a caller's team, not
 * to the worker that happens to serve it, so it is there again in the caller's next region. The
 * field's class holds the copies, and nothing in the runtime holds the class.
 */
public final class ThreadCopies {
  private static final int TABLE_MASK = 255;

  /** The value is element 0; the rest keeps the next copy off its cache line. */
  private static final int CELL = 16;

  private static final ClassValue<Map<String, ThreadCopies>> FIELDS =
      new ClassValue<>() {
        @Override
        protected Map<String, ThreadCopies> computeValue(Class<?> owner) {
          return new ConcurrentHashMap<>();
        }
      };

  /** One member's copy, which only that member uses. */
  public static final class Copy extends WeakReference<Member> {
    public final long[] word = new long[CELL];
    public final @Nullable Object[] reference = new Object[CELL];
    private boolean assigned;

    private Copy(Member home) {
      super(home);
    }
  }

  private final MethodHandle initial;

  /** A racy cache of {@link #all}: a member trusts only an entry that refers to itself. */
  private final @Nullable Copy[] table = new Copy[TABLE_MASK + 1];

  /** Guarded by itself. */
  private final Map<Member, Copy> all = new WeakHashMap<>();

  private ThreadCopies(MethodHandle initial) {
    this.initial = initial;
  }

  /** The handle evaluates the field's initialiser, and boxes it. */
  public static ThreadCopies of(Class<?> owner, String field, MethodHandle initial) {
    ThreadCopies fresh = new ThreadCopies(initial);
    ThreadCopies known = FIELDS.get(owner).putIfAbsent(field, fresh);
    return known != null ? known : fresh;
  }

  /** Returns the member's copy, which has its first value. */
  public Copy toRead(Member member) {
    Copy copy = find(member);
    if (!copy.assigned) {
      initialise(copy);
    }
    return copy;
  }

  /** Returns the member's copy, with no first value if it is new. */
  public Copy toWrite(Member member) {
    Copy copy = find(member);
    copy.assigned = true;
    return copy;
  }

  private Copy find(Member member) {
    member.observed = true;
    Member home = member.home;
    Copy cached = table[home.id & TABLE_MASK];
    return cached != null && cached.refersTo(home) ? cached : register(home);
  }

  private Copy register(Member home) {
    synchronized (all) {
      Copy copy = all.get(home);
      if (copy == null) {
        copy = new Copy(home);
        all.put(home, copy);
      }
      table[home.id & TABLE_MASK] = copy;
      return copy;
    }
  }

  private void initialise(Copy copy) {
    // An initialiser that reads its own field sees the default value, as in plain Java.
    copy.assigned = true;
    try {
      Object value = (Object) initial.invokeExact();
      copy.reference[0] = value;
      copy.word[0] = Boxes.bits(value);
    } catch (Throwable thrown) {
      copy.assigned = false;
      throw Unwind.<RuntimeException>rethrow(thrown);
    }
  }
}

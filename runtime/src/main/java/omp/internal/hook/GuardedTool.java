package omp.internal.hook;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.concurrent.atomic.AtomicBoolean;
import omp.internal.spi.Log;
import omp.tool.Tool;
import org.jspecify.annotations.Nullable;

/** Stands between the runtime and a user's tool, so that the tool cannot break the program. */
final class GuardedTool implements InvocationHandler {
  private final Tool tool;

  /** Forwards every callback through {@link #invoke}. */
  final Tool proxy;

  /** A callback that takes an OpenMP lock must not be called back about it, and so on for ever. */
  private final ThreadLocal<boolean[]> inCallback = ThreadLocal.withInitial(() -> new boolean[1]);

  private final AtomicBoolean finishing = new AtomicBoolean();
  private final AtomicBoolean dropped = new AtomicBoolean();

  GuardedTool(Tool tool) {
    this.tool = tool;
    proxy =
        (Tool)
            Proxy.newProxyInstance(Tool.class.getClassLoader(), new Class<?>[] {Tool.class}, this);
  }

  /** Initialises the tool, and makes it active if it accepts. */
  boolean start() {
    if (proxy.initialize(new RuntimeInquiry(this)) && isActive()) {
      Tools.add(proxy);
      KnownThreads.announceAllBegins(proxy);
      return isActive();
    }
    return false;
  }

  boolean isActive() {
    return !dropped.get();
  }

  /** Ends the tool's threads and then the tool, once. One of its own callbacks may ask for this. */
  void finish() {
    if (finishing.compareAndSet(false, true)) {
      Tools.remove(proxy);
      inCallback.get()[0] = false;
      KnownThreads.announceAllEnds(proxy);
      proxy.finish();
      dropped.set(true);
    }
  }

  @Override
  public @Nullable Object invoke(Object self, Method callback, Object @Nullable [] arguments) {
    boolean[] busy = inCallback.get();
    if (!busy[0] && isActive()) {
      busy[0] = true;
      try {
        return callback.invoke(tool, arguments);
      } catch (InvocationTargetException e) {
        drop(callback, e.getTargetException());
      } catch (IllegalAccessException e) {
        drop(callback, e);
      } finally {
        busy[0] = false;
      }
    }
    if (callback.getReturnType() == int.class) {
      return Tool.CONTROL_NO_TOOL;
    }
    return false;
  }

  private void drop(Method callback, Throwable failure) {
    if (dropped.compareAndSet(false, true)) {
      Tools.remove(proxy);
      StringWriter trace = new StringWriter();
      failure.printStackTrace(new PrintWriter(trace));
      Log.warn(
          "The tool "
              + tool.getClass().getName()
              + " is dropped, because its "
              + callback.getName()
              + " threw "
              + trace.toString().strip());
    }
  }
}

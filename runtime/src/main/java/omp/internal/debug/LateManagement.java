package omp.internal.debug;

/**
 * Registers the management bean for a JMX that is just starting, as when JConsole connects. The
 * agent learns of that while a class is being defined, where nothing of JMX may be used yet.
 */
public final class LateManagement extends Thread {
  private LateManagement() {
    super(null, null, "omp-management", 0, false);
  }

  /** Returns at once; the bean appears as soon as the platform MBean server is complete. */
  public static void begin() {
    Thread thread = new LateManagement();
    thread.setDaemon(true);
    thread.start();
  }

  @Override
  public void run() {
    Management.register();
  }
}

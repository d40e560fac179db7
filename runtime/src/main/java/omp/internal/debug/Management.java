package omp.internal.debug;

import java.lang.management.ManagementFactory;
import javax.management.InstanceAlreadyExistsException;
import javax.management.JMException;
import javax.management.ObjectName;
import omp.debug.OmpMXBean;
import omp.debug.Snapshot;
import omp.internal.hook.Hooks;
import omp.internal.spi.Log;

/** The management bean. It is registered once something in the JVM has started to use JMX. */
public final class Management implements OmpMXBean {
  /** The JDK loads this class for the first MXBean, as when the platform MBean server starts. */
  public static final String JMX_CLASS = "com/sun/jmx/mbeanserver/MXBeanSupport";

  private Management() {}

  /** Registers the bean, unless it is registered already. */
  public static void register() {
    try {
      ManagementFactory.getPlatformMBeanServer()
          .registerMBean(new Management(), new ObjectName(NAME));
    } catch (InstanceAlreadyExistsException alreadyDone) {
      return;
    } catch (JMException e) {
      Log.warn("The management bean " + NAME + " cannot be registered: " + e);
    }
  }

  @Override
  public Snapshot getSnapshot() {
    return Snapshots.take();
  }

  @Override
  public String getSnapshotText() {
    return getSnapshot().toText();
  }

  @Override
  public String getSnapshotJson() {
    return getSnapshot().toJson();
  }

  @Override
  public String getRegionThreads() {
    return Hooks.teamSizeRules();
  }

  @Override
  public void setRegionThreads(String rules) {
    Hooks.setTeamSizeRules(rules);
  }
}

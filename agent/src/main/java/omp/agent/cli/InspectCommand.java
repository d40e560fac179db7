package omp.agent.cli;

import com.sun.tools.attach.AgentInitializationException;
import com.sun.tools.attach.AgentLoadException;
import com.sun.tools.attach.AttachNotSupportedException;
import com.sun.tools.attach.VirtualMachine;
import java.io.IOException;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import omp.agent.boot.Locations;
import omp.internal.debug.InspectAgent;

/** {@code inspect [--json] PID}: prints the snapshot of another JVM on this machine. */
final class InspectCommand {
  private InspectCommand() {}

  static int run(List<String> arguments, PrintStream out, PrintStream err) {
    List<String> rest = new ArrayList<>(arguments);
    String request = rest.remove("--json") ? InspectAgent.JSON : InspectAgent.TEXT;
    if (rest.size() != 1 || !rest.get(0).strip().matches("[0-9]{1,18}")) {
      err.println(
          "omp-agent: usage: inspect [--json] PID. The JDK's jps command lists process ids.");
      return CommandLine.MISUSE;
    }
    if (ModuleLayer.boot().findModule("jdk.attach").isEmpty()) {
      err.println("omp-agent: inspect needs the module jdk.attach. Run it with a full JDK.");
      return 1;
    }
    long pid = Long.parseLong(rest.get(0).strip());
    String answer = Attachment.ask(pid, request);
    if (answer.startsWith(InspectAgent.FAILURE)) {
      err.println("omp-agent: process " + pid + " " + answer.substring(1) + ".");
      return 1;
    }
    answer.lines().forEach(out::println);
    return 0;
  }

  /** Apart, so that a runtime without {@code jdk.attach} can still load the command. */
  private static final class Attachment {
    static String ask(long pid, String request) {
      Optional<ProcessHandle> process = ProcessHandle.of(pid);
      if (process.isEmpty()) {
        return InspectAgent.FAILURE + "does not exist";
      }
      // Attaching sends SIGQUIT, which would end any other kind of process.
      if (!isJvm(process.get())) {
        return InspectAgent.FAILURE + "is not a Java process of this user";
      }
      try {
        VirtualMachine jvm = VirtualMachine.attach(Long.toString(pid));
        try {
          jvm.loadAgent(Objects.requireNonNull(Locations.ofAgent()).getAbsolutePath(), request);
          return jvm.getSystemProperties()
              .getProperty(InspectAgent.ANSWER + request, InspectAgent.FAILURE + "gave no answer");
        } finally {
          jvm.detach();
        }
      } catch (AttachNotSupportedException
          | AgentLoadException
          | AgentInitializationException
          | IOException e) {
        return InspectAgent.FAILURE
            + "cannot be inspected ("
            + e.getMessage()
            + "). It must run as this user, be able to read omp-agent.jar, and allow attaching and the loading of agents";
      }
    }

    /** A JVM that keeps no performance data is not listed, so its launcher's name also counts. */
    private static boolean isJvm(ProcessHandle process) {
      String id = Long.toString(process.pid());
      return process.info().command().orElse("").matches("(.*[/\\\\])?javaw?(\\.exe)?")
          || VirtualMachine.list().stream().anyMatch(jvm -> jvm.id().equals(id));
    }
  }
}

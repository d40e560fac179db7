package omp.agent.log;

import java.util.Map;
import omp.internal.spi.Log;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.Logger;
import org.apache.logging.log4j.core.Appender;
import org.apache.logging.log4j.core.LoggerContext;
import org.apache.logging.log4j.core.appender.ConsoleAppender;
import org.apache.logging.log4j.core.config.AbstractConfiguration;
import org.apache.logging.log4j.core.config.Configuration;
import org.apache.logging.log4j.core.config.ConfigurationSource;
import org.apache.logging.log4j.core.layout.PatternLayout;
import org.apache.logging.log4j.message.ParameterizedNoReferenceMessageFactory;
import org.apache.logging.log4j.status.StatusConsoleListener;
import org.apache.logging.log4j.status.StatusLogger;

/**
 * Writes each line to standard error through a logger context of its own. The context is configured
 * here and is unknown to {@code LogManager}, so no configuration file is ever looked for. The jar
 * leaves out Log4j's property sources, so it sees no system property or variable either.
 */
public final class Log4jBackend implements Log.Backend {
  private final Logger logger;

  public Log4jBackend() {
    // Log4j looks for its plugins and services through the context class loader.
    Thread thread = Thread.currentThread();
    ClassLoader callers = thread.getContextClassLoader();
    thread.setContextClassLoader(Log4jBackend.class.getClassLoader());
    try {
      muteStatusLogger();
      LoggerContext context = new LoggerContext("omp-agent");
      context.start(new StandardError(context));
      logger = context.getLogger("omp");
    } finally {
      thread.setContextClassLoader(callers);
    }
  }

  @Override
  public void write(Log.Level level, String line) {
    logger.log(level == Log.Level.WARNING ? Level.WARN : Level.INFO, "{}", line);
  }

  /** It reads the system properties itself, and those are meant for the application's Log4j. */
  private static void muteStatusLogger() {
    StatusLogger.setLogger(
        new StatusLogger(
            "omp-agent",
            ParameterizedNoReferenceMessageFactory.INSTANCE,
            new StatusLogger.Config(false, 0, null),
            new StatusConsoleListener(Level.OFF)));
  }

  private static final class StandardError extends AbstractConfiguration {
    StandardError(LoggerContext context) {
      super(context, ConfigurationSource.NULL_SOURCE);
      isShutdownHookEnabled = false;
      // Left unset, Log4j asks the name service, which can take seconds.
      Map<String, String> properties = getComponent(Configuration.CONTEXT_PROPERTIES);
      properties.put("hostName", "localhost");
    }

    @Override
    protected void doConfigure() {
      Appender appender =
          ConsoleAppender.newBuilder()
              .setName("standard error")
              .setTarget(ConsoleAppender.Target.SYSTEM_ERR)
              .setFollow(true)
              .setLayout(
                  PatternLayout.newBuilder().setConfiguration(this).setPattern("%m%n").build())
              .build();
      addAppender(appender);
      getRootLogger().addAppender(appender, null, null);
      getRootLogger().setLevel(Level.INFO);
    }
  }
}

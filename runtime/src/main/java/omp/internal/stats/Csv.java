package omp.internal.stats;

import java.io.IOException;
import java.io.Writer;
import java.util.Locale;
import omp.tool.SourceLocation;

/** The table by source location with plain numbers, for spreadsheets and scripts. */
final class Csv {
  private Csv() {}

  static void write(Profile profile, Writer out) throws IOException {
    out.write("file,line,method,directive,calls,threads,seconds,imbalance,waiting,overhead\n");
    for (SiteRow row : profile.rows()) {
      SourceLocation at = row.location();
      out.write(
          String.format(
              Locale.ROOT,
              "%s,%d,%s,%s,%d,%d,%s,%.4f,%.4f,%.4f\n",
              cell(at.file()),
              at.line(),
              cell(at.method()),
              at.directive(),
              row.calls(),
              row.threads(),
              Numbers.fixed(row.time(), 9),
              row.imbalance(),
              row.waiting(),
              row.share(Activity.OVERHEAD)));
    }
  }

  /** Keeps a name from the user's code in one cell, and keeps a spreadsheet from running it. */
  static String cell(String name) {
    String safe = printable(name);
    if (safe.matches("\\s*[=+\\-@].*")) {
      safe = "'" + safe;
    }
    return safe.contains(",") || safe.contains("\"")
        ? '"' + safe.replace("\"", "\"\"") + '"'
        : safe;
  }

  /** Replaces line breaks and terminal controls with blanks. */
  static String printable(String text) {
    return text.replaceAll("[\\p{Cc}\\p{Zl}\\p{Zp}]", " ");
  }
}

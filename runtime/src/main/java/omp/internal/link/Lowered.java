package omp.internal.link;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** On every class file that the javac plugin lowered, or that uses a threadprivate field. */
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface Lowered {
  /** The newest format of lowered and woven class files that this release reads, and writes. */
  int FORMAT = 1;

  /** The format that the class was lowered to. */
  int value();
}

package omp;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Gives each thread its own copy of a static field, kept from one region to the next. Each copy
 * starts by evaluating the field's initialiser.
 */
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.FIELD)
public @interface ThreadPrivate {}

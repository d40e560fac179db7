package omp.internal.reduce;

import java.util.function.BinaryOperator;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A reduction that the user wrote. */
public abstract class Declared implements Reducer {
  private final BinaryOperator<@Nullable Object> combiner;

  private Declared(BinaryOperator<@Nullable Object> combiner) {
    this.combiner = combiner;
  }

  public static Reducer of(Supplier<?> identity, BinaryOperator<@Nullable Object> combiner) {
    return new Declared(combiner) {
      @Override
      public @Nullable Object identity(@Nullable Object outer) {
        return identity.get();
      }
    };
  }

  public static Reducer from(
      UnaryOperator<@Nullable Object> identity, BinaryOperator<@Nullable Object> combiner) {
    return new Declared(combiner) {
      @Override
      public @Nullable Object identity(@Nullable Object outer) {
        return identity.apply(outer);
      }
    };
  }

  @Override
  public final @Nullable Object combine(@Nullable Object earlier, @Nullable Object later) {
    return combiner.apply(earlier, later);
  }
}

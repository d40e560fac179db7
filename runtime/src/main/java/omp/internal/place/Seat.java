package omp.internal.place;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where one thread of a team runs.
 *
 * @param position the thread's numbers
 * @param place its place, or -1 if threads are not bound
 * @param partition the places that its own teams may use
 * @param rank its number among all the threads of its nest; thread 0 has that of its parent
 * @param nestSize the product of the team sizes from the outermost region down to this one
 * @param mask the CPUs to confine it to, or null to leave it alone
 */
@SuppressWarnings(
    "ArrayRecordComponent") // A mask is shared, never written, and compared by identity.
record Seat(
    Position position,
    int place,
    List<Integer> partition,
    int rank,
    int nestSize,
    long @Nullable [] mask) {}

import java.util.concurrent.ConcurrentHashMap
import java.util.concurrent.CountDownLatch
import java.util.concurrent.TimeUnit
import omp.Clause.sum
import omp.Omp

/** Holds each thread until a second one has come, so that one cannot do all the work. */
class Team {
  private val threads = ConcurrentHashMap.newKeySet<Thread>()
  private val both = CountDownLatch(2)

  fun join() {
    if (threads.add(Thread.currentThread())) {
      both.countDown()
      if (Omp.getNumThreads() > 1) both.await(1, TimeUnit.MINUTES)
    }
  }

  override fun toString() = if (threads.size > 1) "parallel" else "serial"
}

fun until(n: Int, team: Team): Long {
  var total = 0L
  Omp.parallelFor()
  for (i in 0 until n) { team.join(); total += i }
  return total
}

fun elements(values: IntArray, team: Team): Long {
  var total = 0L
  Omp.parallelFor()
  for (value in values) { team.join(); total += value }
  return total
}

fun closed(n: Int, team: Team): Long {
  var total = 0L
  Omp.parallelFor()
  for (i in 0..n) { team.join(); total += i }
  return total
}

fun stepped(n: Int, team: Team): Long {
  var total = 0L
  Omp.parallelFor()
  for (i in n downTo 0 step 2) { team.join(); total += i }
  return total
}

fun clause(n: Int, team: Team): Long {
  var total = 0L
  Omp.parallelFor(sum(total))
  for (i in 0 until n) { team.join(); total += i }
  return total
}

fun main() {
  Team().let { println("until ${until(1000, it)} $it") }
  Team().let { println("elements ${elements(IntArray(1000) { i -> i }, it)} $it") }
  Team().let { println("closed ${closed(1000, it)} $it") }
  Team().let { println("stepped ${stepped(1000, it)} $it") }
  Team().let { println("clause ${clause(1000, it)} $it") }
}

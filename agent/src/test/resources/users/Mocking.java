import static org.mockito.Mockito.spy;
import static org.mockito.Mockito.verify;
import static org.mockito.Mockito.when;

/** Mockito retransforms a class that the agent has already rewritten. */
public class Mocking {
  public static void main(String[] arguments) {
    Sum sum = spy(new Sum());
    System.out.println(sum.run());
    verify(sum).run();
    when(sum.run()).thenReturn("mocked");
    System.out.println(sum.run());
  }
}

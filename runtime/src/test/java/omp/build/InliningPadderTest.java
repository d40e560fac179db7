package omp.build;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.List;
import omp.internal.hook.Events;
import omp.internal.team.Fork;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

class InliningPadderTest {
  @ParameterizedTest
  @ValueSource(classes = {Fork.class, Events.class})
  void theBuildHasMadeMarkedMethodsTooLongToInline(Class<?> marking) throws IOException {
    ClassNode type = new ClassNode();
    new ClassReader(marking.getName()).accept(type, 0);
    List<MethodNode> marked =
        type.methods.stream().filter(method -> InliningPadder.isMarked(type, method)).toList();
    assertFalse(marked.isEmpty());
    for (MethodNode method : marked) {
      assertTrue(InliningPadder.leastSize(method) > InliningPadder.LONGEST_INLINED, method.name);
    }
  }
}

package omp.build;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.List;
import omp.internal.team.Fork;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

class InliningPadderTest {
  @Test
  void theBuildHasMadeMarkedMethodsTooLongToInline() throws IOException {
    ClassNode fork = new ClassNode();
    new ClassReader(Fork.class.getName()).accept(fork, 0);
    List<MethodNode> marked = fork.methods.stream().filter(InliningPadder::isMarked).toList();
    assertFalse(marked.isEmpty());
    for (MethodNode method : marked) {
      assertTrue(InliningPadder.leastSize(method) > InliningPadder.LONGEST_INLINED, method.name);
    }
  }
}

package omp.agent.boot;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import net.bytebuddy.asm.AsmVisitorWrapper;
import net.bytebuddy.build.Plugin;
import net.bytebuddy.description.field.FieldDescription;
import net.bytebuddy.description.field.FieldList;
import net.bytebuddy.description.method.MethodList;
import net.bytebuddy.description.type.TypeDescription;
import net.bytebuddy.dynamic.ClassFileLocator;
import net.bytebuddy.dynamic.DynamicType;
import net.bytebuddy.implementation.Implementation;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.pool.TypePool;
import net.bytebuddy.utility.OpenedClassReader;
import org.jspecify.annotations.Nullable;

/**
 * Weaves classes in a Maven or Gradle build. It links against the build's own Byte Buddy, so only
 * bytes pass between it and the hidden rewriter. A construct that is refused fails the build.
 */
public final class ByteBuddyPlugin implements Plugin.WithPreprocessor {
  @SuppressWarnings("unchecked")
  private final BiFunction<byte[], Function<String, byte @Nullable []>, byte @Nullable []> weaver =
      PrivateLoader.create("omp.agent.weave.BuildWeaver", BiFunction.class);

  /** Filled before any class is matched; an engine may work on several threads. */
  private final Map<String, byte[]> woven = new ConcurrentHashMap<>();

  @Override
  public void onPreprocess(TypeDescription type, ClassFileLocator classes) {
    byte[] classFile = find(type.getName(), classes);
    if (classFile != null
        && !Locations.isOwnClass(type.getInternalName())
        && new ConstantPool(classFile).isMarked()) {
      byte[] result = weaver.apply(classFile, name -> find(name.replace('/', '.'), classes));
      if (result != null) {
        woven.put(type.getName(), result);
      }
    }
  }

  @Override
  public boolean matches(@Nullable TypeDescription type) {
    return type != null && woven.containsKey(type.getName());
  }

  @Override
  public DynamicType.Builder<?> apply(
      DynamicType.Builder<?> builder, TypeDescription type, ClassFileLocator classes) {
    return builder.visit(new Replacement(Objects.requireNonNull(woven.get(type.getName()))));
  }

  @Override
  public void close() {
    woven.clear();
  }

  private static byte @Nullable [] find(String name, ClassFileLocator classes) {
    try {
      ClassFileLocator.Resolution found = classes.locate(name);
      return found.isResolved() ? found.resolve() : null;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Swallows the class that Byte Buddy writes, and writes the woven one instead. */
  private static final class Replacement extends AsmVisitorWrapper.AbstractBase {
    private final byte[] classFile;

    Replacement(byte[] classFile) {
      this.classFile = classFile;
    }

    @Override
    public ClassVisitor wrap(
        TypeDescription type,
        ClassVisitor writer,
        Implementation.Context context,
        TypePool pool,
        FieldList<FieldDescription.InDefinedShape> fields,
        MethodList<?> methods,
        int writerFlags,
        int readerFlags) {
      return new ClassVisitor(OpenedClassReader.ASM_API) {
        @Override
        public void visitEnd() {
          OpenedClassReader.of(classFile).accept(writer, readerFlags);
        }
      };
    }
  }
}

plugins {
    java
}

repositories {
    mavenLocal() // Where `mvn install` puts omp-agent.
    mavenCentral()
}

// 1. The API, and the agent's jar.
val ompAgent = configurations.create("ompAgent")
configurations.implementation { extendsFrom(ompAgent) }

dependencies {
    ompAgent("omp:omp-agent:0.1.0")
    testImplementation(platform("org.junit:junit-bom:5.14.5"))
    testImplementation("org.junit.jupiter:junit-jupiter")
    testRuntimeOnly("org.junit.platform:junit-platform-launcher")
}

// 2. Compile with the plugin, in a JVM that lets it reach javac's trees.
configurations.annotationProcessor { extendsFrom(ompAgent) }
configurations.testAnnotationProcessor { extendsFrom(ompAgent) }
tasks.withType<JavaCompile>().configureEach {
    options.release = 17
    options.isFork = true
    options.forkOptions.jvmArgs = listOf("api", "code", "jvm", "main", "parser", "tree", "util")
        .map { "--add-opens=jdk.compiler/com.sun.tools.javac.$it=ALL-UNNAMED" }
}

// 3. Test and run with the agent.
val agentFlag = CommandLineArgumentProvider { listOf("-javaagent:${ompAgent.singleFile}") }
tasks.test {
    useJUnitPlatform()
    jvmArgumentProviders.add(agentFlag)
}
tasks.withType<JavaExec>().configureEach { jvmArgumentProviders.add(agentFlag) }

// 4. Optional: one jar that starts the agent itself, for java -jar build/libs/primes.jar.
tasks.jar {
    from(provider { zipTree(ompAgent.singleFile) })
    manifest.attributes(
        "Main-Class" to "example.Primes",
        "Launcher-Agent-Class" to "omp.agent.boot.Agent",
        "Enable-Native-Access" to "ALL-UNNAMED",
    )
}

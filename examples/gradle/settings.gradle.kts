rootProject.name = "primes"

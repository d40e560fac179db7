omp.samples.tool.ShareCounter

package omp.internal.place;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import omp.internal.config.Configuration;
import omp.internal.config.HardwareSubset;
import omp.internal.config.KmpAffinity;
import omp.internal.config.Layer;
import omp.internal.config.PlaceList;
import omp.internal.config.Variable;
import omp.internal.spi.CpuLists;

/** The places that some settings make of some hardware. A pure function of the two; immutable. */
final class Layout {
  final Configuration config;
  final Hardware hardware;

  /** The CPUs that teams use: the hardware within the process's mask and KMP_HW_SUBSET. */
  final Topology available;

  /** Whether threads are bound to places. If not, the only place is all that is available. */
  final boolean binds;

  /** Whether what is available differs from the process's mask, so that even free threads move. */
  final boolean confines;

  final List<BitSet> places;
  final int processors;
  final int defaultTeam;

  private final Consumer<String> warnings;

  Layout(Configuration config, Hardware hardware, Consumer<String> warnings) {
    this.config = config;
    this.hardware = hardware;
    this.warnings = warnings;
    available = hardware.isKnown() ? subset(respected()) : Topology.flat(hardware.allowed());
    confines = !available.mask().equals(hardware.allowed());
    boolean rationed = hardware.processors() < hardware.allowed().cardinality();
    int ration = rationed ? hardware.processors() : Integer.MAX_VALUE;
    processors = confines ? Math.min(ration, available.size()) : hardware.processors();

    List<BitSet> asked = config.binds() && hardware.isKnown() ? askedPlaces() : List.of();
    binds = !asked.isEmpty();
    places = binds ? asked : List.of(available.mask());
    defaultTeam = binds && takesSomeUnits() ? Math.min(processors, cpusIn(places)) : processors;
  }

  private Topology respected() {
    Topology whole = hardware.whole();
    return config.affinity().respect() ? whole.within(hardware.allowed()) : whole;
  }

  private Topology subset(Topology all) {
    HardwareSubset subset = config.optional(Variable.KMP_HW_SUBSET, HardwareSubset.class);
    Topology part = subset == null ? all : all.subset(subset);
    if (part == null) {
      warnings.accept(
          "KMP_HW_SUBSET=\"%s\" is ignored, as it asks for more than the process has: %s."
              .formatted(subset, TopologyReport.summary(all)));
    }
    return Objects.requireNonNullElse(part, all);
  }

  private boolean takesSomeUnits() {
    PlaceList list = config.optional(Variable.OMP_PLACES, PlaceList.class);
    return list != null && list.layer() != null && list.count() != Integer.MAX_VALUE;
  }

  private List<BitSet> askedPlaces() {
    KmpAffinity affinity = config.affinity();
    if (affinity.proclist() != null) {
      return listed(Variable.KMP_AFFINITY, affinity.proclist(), granularity());
    }
    if (affinity.binds()) {
      Map<Integer, BitSet> widened = available.widened(granularity());
      return available.ordered(promotedLayers(affinity)).stream().map(widened::get).toList();
    }
    Variable source =
        config.isSet(Variable.GOMP_CPU_AFFINITY) ? Variable.GOMP_CPU_AFFINITY : Variable.OMP_PLACES;
    PlaceList list = config.get(source, PlaceList.class);
    if (list.layer() == null) {
      return listed(source, list, Layer.THREAD);
    }
    return available.units(known(source, list.layer())).stream()
        .limit(list.count())
        .map(Topology::mask)
        .toList();
  }

  private static int promotedLayers(KmpAffinity affinity) {
    if (affinity.type() == KmpAffinity.Type.SCATTER) {
      return Math.max(0, 2 - affinity.permute());
    }
    return affinity.type() == KmpAffinity.Type.PHYSICAL ? 1 : affinity.permute();
  }

  private Layer granularity() {
    return known(Variable.KMP_AFFINITY, config.affinity().granularity());
  }

  private Layer known(Variable source, Layer layer) {
    if (available.has(layer)) {
      return layer;
    }
    warnings.accept(source + ": the topology has no " + layer.label() + ", so cores are used.");
    return Layer.CORE;
  }

  private List<BitSet> listed(Variable source, PlaceList list, Layer granularity) {
    Map<Integer, BitSet> widened = available.widened(granularity);
    List<BitSet> found = new ArrayList<>();
    List<Integer> missing = new ArrayList<>();
    for (List<Integer> cpus : list.listed()) {
      BitSet place = new BitSet();
      for (int cpu : cpus) {
        BitSet unit = widened.get(cpu);
        if (unit == null) {
          missing.add(cpu);
        } else {
          place.or(unit);
        }
      }
      if (!place.isEmpty()) {
        found.add(place);
      }
    }
    if (!missing.isEmpty()) {
      warnings.accept(
          "%s names CPU %d%s, but the process has only %s; %s."
              .formatted(
                  source,
                  missing.get(0),
                  missing.size() == 1 ? "" : " and " + (missing.size() - 1) + " more",
                  CpuLists.format(available.mask()),
                  found.isEmpty() ? "threads are not bound" : "the others are dropped"));
    }
    return found;
  }

  private static int cpusIn(List<BitSet> disjoint) {
    return disjoint.stream().mapToInt(BitSet::cardinality).sum();
  }
}

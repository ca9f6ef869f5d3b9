package simulation

import (
	"maps"
	"math"
	"slices"
	"strconv"

	"greensim/results"
	"greensim/sim"
	"greensim/sim/param"
	"greensim/topologies"
)

// faultFeature sets the faults going, and reports those that happen.
func faultFeature() feature {
	return feature{
		metrics: []results.Column{failuresMetric(0).Column},
		tables:  []Table{faultsTable()},
		prepare: func(p *Plan) (starter, []param.Problem) {
			if len(p.faults) == 0 {
				return nil, nil
			}
			return func(r *run) (driver, error) {
				log := &faultLog{run: r, table: r.files.open(faultsTable()), open: map[int]failure{}}
				state := &damage{r, log, map[topologies.NodeID]int{}, map[topologies.CableID]int{}}
				for i, start := range r.faults {
					start(state, r.seed.Stream("faults "+strconv.Itoa(i)))
				}
				return finisher(log.finish), nil
			}, nil
		},
	}
}

func failuresMetric(count int) results.Metric {
	return metric("failures", "count", "times that a server, switch or cable failed, less the failures repaired within the warmup; in scenarios with faults", float64(count))
}

func faultsTable() Table {
	return Table{"faults", "one row for each failure, warmup included, in the order of repair", []results.Column{
		column("target", "", "the node, or the two ends of the cable"),
		column("kind", "", "server, switch or cable"),
		column("failed_s", "s", "when it failed"),
		column("repaired_s", "s", "when it was repaired; empty if that was not within the run"),
	}}
}

type failure struct {
	part
	at sim.Time
}

type faultLog struct {
	*run
	table    *results.TableWriter
	open     map[int]failure // not yet repaired, by number
	all      int
	inWarmup int // repaired by its end
}

// failed notes a failure, and returns a function that notes its repair.
func (l *faultLog) failed(p part) (repaired func()) {
	number := l.all
	l.all, l.open[number] = l.all+1, failure{p, l.engine.Now()}
	return func() {
		if !l.engine.Now().After(l.spec.Warmup) {
			l.inWarmup++
		}
		l.write(number, l.engine.Now().Seconds())
	}
}

func (l *faultLog) write(number int, repaired float64) {
	f := l.open[number]
	if delete(l.open, number); l.table == nil {
		return
	}
	name, kind := describePart(l.graph, f.part)
	l.table.Text(name)
	l.table.Text(kind)
	l.table.Float(f.at.Seconds())
	l.table.Float(repaired)
	l.table.EndRow()
}

func (l *faultLog) finish(float64) ([]results.Metric, error) {
	for _, number := range slices.Sorted(maps.Keys(l.open)) {
		l.write(number, math.NaN())
	}
	return []results.Metric{failuresMetric(l.all - l.inWarmup)}, nil
}

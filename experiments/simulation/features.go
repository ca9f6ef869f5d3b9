package simulation

import (
	"greensim/results"
	"greensim/sim/param"
)

// A feature is a workload or a model that a scenario may use, with all that it
// adds to the choices and to the results.
type feature struct {
	isWorkload bool
	kinds      []param.Kind
	metrics    []results.Column
	series     []results.Column // of the gauges that it may add to a run
	tables     []Table
	// prepare checks the scenario and reads its files. Problems carry full
	// dotted keys. The starter is nil if the scenario does not use the feature.
	prepare func(p *Plan) (starter, []param.Problem)
}

// A starter begins a feature in one run. Runs share it, and are concurrent.
type starter func(r *run) (driver, error)

// A driver is a feature in motion.
type driver interface {
	// fabricChanged follows a failure or a repair, once routes have moved.
	fabricChanged(fabricChange)
	// finish writes what is left of its tables and returns its metrics.
	// joules is the energy of servers and switches since the warmup.
	finish(joules float64) ([]results.Metric, error)
}

// A finisher is a driver that faults do not concern.
type finisher func(joules float64) ([]results.Metric, error)

func (finisher) fabricChanged(fabricChange) {}

func (f finisher) finish(joules float64) ([]results.Metric, error) { return f(joules) }

// features are in the order in which they start and report.
func features() []feature {
	return []feature{
		faultFeature(), serverFeature(), coolingFeature(),
		taskFeature(), traceFeature(), spareFeature(), boundFeature(), migrationFeature(),
		flowFeature(), mapReduceFeature(), workflowFeature(), onDemandFeature(),
		carbonFeature(), foresightFeature(),
	}
}

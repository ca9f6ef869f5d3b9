package simulation

import (
	"cmp"
	"slices"

	"greensim/devices"
	"greensim/energy/bound"
	"greensim/results"
	"greensim/sim"
	"greensim/sim/param"
	"greensim/traffic"
)

func boundFeature() feature {
	return feature{
		metrics: columnsOf(boundMetrics(0, 0)),
		prepare: func(p *Plan) (starter, []param.Problem) {
			if _, ok := p.spec.Workload.(traffic.TaskWorkload); !ok {
				return nil, nil
			}
			return startBound, nil
		},
	}
}

func boundMetrics(least, used float64) []results.Metric {
	return []results.Metric{
		metric("server_energy_bound_kwh", "kWh", "a lower bound on server energy: the completed tasks' work, on the most efficient servers that could meet their deadlines",
			least/sim.JoulesPerKWh),
		metric("server_energy_over_bound", "ratio", "server energy divided by its lower bound", ratio(used, least)),
	}
}

func startBound(r *run) (driver, error) {
	var types []bound.ServerType
	for i, group := range r.spec.Servers {
		if hardware := &group.Value.Hardware; r.counts[i] > 0 {
			top := r.spec.ServerModel.TopSpeed(hardware)
			types = append(types, bound.ServerType{CoreSpeed: top, Speed: float64(r.counts[i]*hardware.Cores) * top, Efficiency: hardware.BestEfficiency()})
		}
	}
	slices.SortStableFunc(types, func(a, b bound.ServerType) int { return cmp.Compare(a.CoreSpeed, b.CoreSpeed) })
	r.tasks.watchers = append(r.tasks.watchers, func(task *devices.Task, how outcome) {
		if how != completed {
			return
		}
		const rounding = 1 - 1e-9
		rate, slowest := task.Need(task.Deadline.Sub(task.Created).Seconds()).Rate, 0
		// A task in a VM may get ahead on a fast core, and then move to a slow one.
		for r.spec.VMs == nil && slowest < len(types)-1 && types[slowest].CoreSpeed < rate*rounding {
			slowest++
		}
		types[slowest].Work += task.Work * r.tasks.measuredShare(task)
	})
	return finisher(func(float64) ([]results.Metric, error) {
		used := r.serverJoules()
		for _, usage := range r.atWarmup.servers {
			used -= usage.Joules
		}
		return boundMetrics(bound.LeastJoules(types, r.engine.Now().Sub(r.spec.Warmup).Seconds()), used), nil
	}), nil
}

package simulation

import (
	"fmt"
	"sync"

	"greensim/devices"
	"greensim/results"
	"greensim/sim/param"
)

// usualSpare is the share of servers kept awake for tasks that cannot wait,
// unless the scenario gives one.
const usualSpare = 0.1

// spareFeature keeps idle servers awake. It follows the tasks and their trace.
func spareFeature() feature {
	return feature{prepare: func(p *Plan) (starter, []param.Problem) {
		early := sync.OnceValue(p.earlyTasks) // it may read a trace
		p.noteSlowNetwork(early)
		share, problems := p.spareShare(early)
		if share == 0 {
			return nil, problems
		}
		return func(r *run) (driver, error) {
			r.fleet.KeepSpare(share)
			return spareDriver{r}, nil
		}, problems
	}}
}

func (p *Plan) spareShare(early func() []devices.Task) (share float64, problems problemList) {
	const key = "server_model.spare"
	given, sleeps, hurried := p.spec.ServerModel.Spare, false, ""
	for i := range p.spec.Servers {
		if group := &p.spec.Servers[i]; p.counts[i] > 0 && p.spec.ServerModel.SleepStates(&group.Value.Hardware) != nil {
			if sleeps = true; hurried == "" && p.spec.VMs == nil {
				hurried = p.serversTooSlowToWake(i, early)
			}
		}
	}
	switch {
	case given == nil && hurried != "":
		p.notes = append(p.notes, fmt.Sprintf("%s, so %g%% of the servers are kept awake and idle (%s)", hurried, 100*usualSpare, key))
		return usualSpare, nil
	case given == nil:
		return 0, nil
	case *given > 0 && !sleeps:
		problems.add(key, "no server enters a sleep state, so none need be kept awake; give servers.TYPE.sleep, and leave server_model.dns true")
	case *given > 0 && p.spec.VMs != nil:
		problems.add(key, "tasks run only in VMs, whose servers never sleep")
	case *given == 0 && hurried != "":
		p.notes = append(p.notes, fmt.Sprintf("%s, and %s is 0: such tasks are rejected once the servers that they fit are asleep", hurried, key))
	}
	return float64(*given), problems
}

// A spareDriver moves the spares to servers that tasks can reach.
type spareDriver struct{ *run }

func (d spareDriver) fabricChanged(c fabricChange) {
	if d.tasks == nil {
		return
	}
	for i := c.first; i < c.last; i++ {
		d.fleet.Servers[i].SetCutOff(d.tasks.channels.cutOff(i))
	}
}

func (spareDriver) finish(float64) ([]results.Metric, error) { return nil, nil }

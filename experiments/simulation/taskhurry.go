package simulation

import (
	"fmt"
	"io"
	"iter"

	"greensim/devices"
	"greensim/netsim"
	"greensim/sim"
	"greensim/sim/param"
	"greensim/topologies"
	"greensim/traffic"
)

// A hurry sets the workload's early tasks against the servers of one group.
type hurry struct {
	*Plan
	tasks    []devices.Task
	group    *param.Named[devices.ServerGroup]
	farthest []topologies.LinkID // the slowest way in to one of them
	asleep   float64             // seconds that it adds when all on it must wake
}

func (p *Plan) hurryAt(group int, tasks []devices.Task) *hurry {
	h := &hurry{Plan: p, tasks: tasks, group: &p.spec.Servers[group]}
	if tasks == nil {
		return h
	}
	var longest float64
	for route := range p.inputRoutes(group) {
		asleep := p.spec.Network.LongestWake(p.site.Graph, route).Seconds()
		if seconds := p.spec.Network.UnloadedSeconds(p.site.Graph, route, tasks[0].Input) + asleep; seconds > longest {
			h.farthest, h.asleep, longest = append(h.farthest[:0], route...), asleep, seconds
		}
	}
	return h
}

// decides reports whether a delay, on top of an earlier one, costs some task its
// deadline at the nearest or the farthest server. Both are in seconds.
func (h *hurry) decides(earlier, delay float64) bool {
	for i := range h.tasks {
		task, hardware := &h.tasks[i], &h.group.Value.Hardware
		for _, travel := range [...]float64{0, h.spec.Network.UnloadedSeconds(h.site.Graph, h.farthest, task.Input)} {
			if before := travel + earlier; h.whyNot(hardware, task, before) == "" && h.whyNot(hardware, task, before+delay) != "" {
				return true
			}
		}
	}
	return false
}

// serversTooSlowToWake names a sleep state of a group that some early task could
// not wait for, with the network awake or asleep, or returns "".
func (p *Plan) serversTooSlowToWake(group int, early func() []devices.Task) string {
	var h *hurry
	for _, state := range p.spec.Servers[group].Value.Sleep {
		wake := state.Value.WakeTime
		if wake.IsZero() {
			continue
		}
		if h == nil {
			h = p.hurryAt(group, early())
		}
		if h.decides(0, wake.Seconds()) || h.decides(h.asleep, wake.Seconds()) {
			return fmt.Sprintf("servers.%s.sleep.%s.wake_time (%v) is longer than some tasks can wait", h.group.Name, state.Name, wake)
		}
	}
	return ""
}

// noteSlowNetwork warns of switches and links that tasks cannot wait for, since
// nothing else wakes them.
func (p *Plan) noteSlowNetwork(early func() []devices.Task) {
	_, links := p.spec.Network.LinkSleep.(netsim.EEE)
	if _, switches := p.spec.Network.SwitchSleep.(netsim.SleepWhenIdle); !links && !switches {
		return
	}
	for group := range p.spec.Servers {
		if h := p.hurryAt(group, early()); p.counts[group] > 0 && h.decides(0, h.asleep) {
			p.notes = append(p.notes, "the switches and links on the way to a server take longer to wake than some tasks can wait: such tasks are rejected while they sleep")
			return
		}
	}
}

// inputRoutes yields the way in to each server of a group, in one buffer.
func (p *Plan) inputRoutes(group int) iter.Seq[[]topologies.LinkID] {
	return func(yield func([]topologies.LinkID) bool) {
		graph, first := p.site.Graph, 0
		for _, count := range p.counts[:group] {
			first += count
		}
		var route []topologies.LinkID
		for server := first; server < first+p.counts[group]; server++ {
			if route, _ = p.unloaded.Route(route[:0], graph.Gateway[server], graph.Servers[server], uint64(server)); !yield(route) {
				return
			}
		}
	}
}

// earlyTasks returns the start of the workload at a fixed seed, so that every
// run of a scenario has the same spares.
func (p *Plan) earlyTasks() (tasks []devices.Task) {
	const most = 1000
	workload, ofTasks := p.spec.Workload.(traffic.TaskWorkload)
	_, replayed := workload.(traffic.Replayed)
	if !ofTasks || replayed && p.site.Trace == nil || workload.CheckAt(&p.site) != nil {
		return nil
	}
	source := workload.Tasks(&p.site, sim.Seed(0).Stream("workload"))
	if file, ok := source.(io.Closer); ok {
		defer func() { _ = file.Close() }() // a run reports what is wrong with it
	}
	for task := (devices.Task{}); len(tasks) < most && source.Next(&task); task = (devices.Task{}) {
		tasks = append(tasks, leastPart(task))
	}
	return tasks
}

package simulation

import (
	"fmt"
	"io"
	"iter"
	"slices"

	"greensim/devices"
	"greensim/netsim"
	"greensim/sim"
	"greensim/topologies"
	"greensim/traffic"
)

// serversTooSlowToWake names a sleep state of a group that some early task could
// not wait for, or returns "".
func (p *Plan) serversTooSlowToWake(group int) string {
	servers := &p.spec.Servers[group]
	for _, state := range servers.Value.Sleep {
		if wake := state.Value.WakeTime; !wake.IsZero() && p.cannotWait(group, wake) {
			return fmt.Sprintf("servers.%s.sleep.%s.wake_time (%v) is longer than some tasks can wait", servers.Name, state.Name, wake)
		}
	}
	return ""
}

// noteSlowNetwork warns of switches and links that tasks cannot wait for, since
// nothing else wakes them.
func (p *Plan) noteSlowNetwork() {
	_, links := p.spec.Network.LinkSleep.(netsim.EEE)
	if _, switches := p.spec.Network.SwitchSleep.(netsim.SleepWhenIdle); !links && !switches {
		return
	}
	for group := range p.spec.Servers {
		if p.counts[group] > 0 && p.cannotWait(group, sim.Time{}) {
			p.notes = append(p.notes, "the switches and links on the way to a server take longer to wake than some tasks can wait: such tasks are rejected while they sleep")
			return
		}
	}
}

// cannotWait reports whether a wake-up decides if some early task meets its
// deadline, at a group's nearest or farthest server. It is that of the server,
// with the network awake or asleep, or else, if wake is zero, that of the network.
func (p *Plan) cannotWait(group int, wake sim.Time) bool {
	tasks, graph, network := p.earlyTasks(), p.site.Graph, &p.spec.Network
	if tasks == nil {
		return false
	}
	var farthest []topologies.LinkID
	var longest float64
	for route := range p.inputRoutes(group) {
		if seconds := network.UnloadedSeconds(graph, route, tasks[0].Input) + network.LongestWake(graph, route).Seconds(); seconds > longest {
			farthest, longest = append(farthest[:0], route...), seconds
		}
	}
	hardware, asleep := &p.spec.Servers[group].Value.Hardware, network.LongestWake(graph, farthest).Seconds()
	return slices.ContainsFunc(tasks, func(task devices.Task) bool {
		decides := func(before, delay float64) bool {
			return p.whyNot(hardware, &task, before) == "" && p.whyNot(hardware, &task, before+delay) != ""
		}
		return slices.ContainsFunc([]float64{0, network.UnloadedSeconds(graph, farthest, task.Input)}, func(travel float64) bool {
			if wake.IsZero() {
				return decides(travel, asleep)
			}
			return decides(travel, wake.Seconds()) || decides(travel+asleep, wake.Seconds())
		})
	})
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
		if task.Spans {
			task = task.Piece()
		}
		tasks = append(tasks, task)
	}
	return tasks
}

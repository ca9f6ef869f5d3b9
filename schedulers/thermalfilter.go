package schedulers

import (
	"cmp"
	"math"
	"strings"

	"greensim/devices"
	"greensim/energy/heat"
	"greensim/sim/param"
)

// ThermalFilter hides from another policy the servers on which a task would
// bring an inlet to the redline.
type ThermalFilter struct {
	Scheduler Policy `key:"scheduler" default:"heros" help:"what chooses among the servers that are cool enough"`
	heat.Guard
}

// Kind implements param.Kind.
func (ThermalFilter) Kind() (name, help string) {
	return "thermal-filter", "another scheduler, kept off servers where the task would bring an inlet to the redline; needs cooling"
}

// CheckIn implements Demanding.
func (t ThermalFilter) CheckIn(setting Setting) []param.Problem {
	problems := NeedsCooling{}.CheckIn(setting)
	for _, problem := range CheckIn(t.Scheduler, setting) {
		problems = append(problems, param.Problem{Key: strings.TrimSuffix("scheduler."+problem.Key, "."), Message: problem.Message})
	}
	return problems
}

// Start implements Policy.
func (t ThermalFilter) Start(view *View) Scheduler {
	f := &thermalFilter{view: view, changes: view.Watch(), projection: view.Room().Project(t.Guard), barred: newRanking(view.Servers())}
	f.barred.summing = true
	for server := range view.Servers() {
		f.projection.Commit(server, view.Power(server))
	}
	f.inner = view.Delegate(t.Scheduler, func(server int) bool { return !f.isBarred(server) })
	return f.place
}

// A thermalFilter projects only the servers that its policy chooses. It bars one
// that is too hot and asks again, so a cool room costs one projection a task. A
// barred server is tried again when it changes, when the inlet that barred it
// has cooled, or for a task that demands less.
type thermalFilter struct {
	view       *View
	changes    *Changes
	inner      Scheduler
	projection *heat.Projection
	barred     ranking // each one's room is the least demand that it is known to refuse
}

// unknown exceeds every demand.
func unknown() room { return room{math.Inf(1), math.MaxInt, math.MaxInt64, math.MaxInt64} }

// demandOf allows no time for the input. A task with no deadline takes whole
// cores, so it has the highest rate.
func (f *thermalFilter) demandOf(task *Task) room {
	need := f.view.leastNeed(task)
	return room{cmp.Or(need.Rate, math.Inf(1)), need.Cores, need.Memory, need.Disk}
}

func (f *thermalFilter) place(task *Task) Choice {
	changed, _ := f.changes.Take()
	for _, server := range changed {
		f.projection.Commit(server, f.view.CommittedPower(server, nil))
		f.doubt(server)
	}
	f.projection.Cooled(f.doubt)
	demand := f.demandOf(task)
	for _, server := range f.barred.root.exceeding(&demand, nil) {
		if f.admits(server, task) {
			f.barred.drop(server)
			f.view.Changed(server)
		} else if least := demand.least(&f.barred.entries[server].own); !f.learn(server, least) && least != demand {
			f.learn(server, demand)
		}
	}
	for {
		switch choice := f.inner(task); {
		case !choice.Placed:
			return choice
		case choice.Server < 0 || choice.Server >= f.view.Servers():
			return choice // the run reports it
		case f.admits(choice.Server, task):
			return Reserve(choice.Server) // so that its heat counts while its input travels
		default:
			f.barred.set(choice.Server, Score{}, unknown())
			f.view.Changed(choice.Server)
		}
	}
}

// admits wants room for a task with no deadline, which would otherwise move on
// to a server that has not been projected.
func (f *thermalFilter) admits(server int, task *Task) bool {
	return (task.HasDeadline() || f.view.server(server).Fits(f.view.Need(server, task))) &&
		f.projection.Admits(server, f.view.CommittedPower(server, task))
}

func (f *thermalFilter) isBarred(server int) bool { return f.barred.entries[server].count > 0 }

func (f *thermalFilter) doubt(server int) {
	if f.isBarred(server) {
		f.barred.set(server, Score{}, unknown())
	}
}

// learn records a demand if a barred server refuses it, with a deadline or none.
func (f *thermalFilter) learn(server int, demand room) (refused bool) {
	s, watts := f.view.server(server), math.Inf(1)
	if s.RoomMayGrow() {
		f.doubt(server)
		return false
	}
	need := devices.Need{Cores: demand.emptyCores, Memory: demand.memory, Disk: demand.disk}
	if s.Fits(need) {
		watts = s.WattsIfBusy(need)
	}
	if need.Rate = demand.rate; !math.IsInf(need.Rate, 1) {
		watts = min(watts, s.WattsIfBusy(need))
	}
	if refused = math.IsInf(watts, 1) || f.projection.Await(server, watts); refused {
		f.barred.set(server, Score{}, demand)
	}
	return refused
}

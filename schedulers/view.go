package schedulers

import (
	"context"
	"errors"
	"math/rand/v2"

	"greensim/devices"
	"greensim/netsim"
	"greensim/sim"
	"greensim/topologies"
)

// A View is what a scheduler may know. Servers and racks are numbered from 0.
type View struct {
	*shared
	allow func(server int) bool // nil allows all
}

// shared is what all the views of one run have in common.
type shared struct {
	site     Site
	random   *rand.Rand
	watchers []*Changes
	closers  []func() error
}

// A Site is the running data centre behind a View.
type Site struct {
	Engine *sim.Engine
	Graph  *topologies.Graph
	Fleet  *devices.Fleet
	Loads  *netsim.RackLoads
	Inputs Inputs
	Room   Room // nil without cooling
}

// Inputs knows the way from outside to each server.
type Inputs interface {
	// UnloadedSeconds is +Inf for a server that is cut off.
	UnloadedSeconds(server int, size sim.Bytes) float64
	// QueueSeconds is the further delay behind inputs that are on their way.
	QueueSeconds(server int) float64
	// WakeSeconds is the further delay from equipment that is asleep now.
	WakeSeconds(server int) float64
	// OutputRoute is the way back, and is empty for a server that is cut off.
	OutputRoute(server int) []topologies.LinkID
	Settings() *netsim.Settings
}

// NewView returns the view of a site, and takes over its change callbacks.
func NewView(site Site, random *rand.Rand) *View {
	v := &View{shared: &shared{site: site, random: random}}
	site.Fleet.OnChange = v.Changed
	site.Loads.OnChange = func(rack int) {
		for _, changes := range v.watchers {
			changes.racks.Add(rack)
		}
	}
	return v
}

// Close releases what the scheduler holds, once its run is over.
func (v *View) Close() (err error) {
	for _, release := range v.closers {
		err = errors.Join(err, release())
	}
	v.closers = nil
	return err
}

// OnClose has release called when the run ends, however it ends.
func (v *View) OnClose(release func() error) { v.closers = append(v.closers, release) }

// Context is done once the run has been interrupted. A scheduler that waits for
// something should watch it.
func (v *View) Context() context.Context { return v.site.Engine.Context() }

// Fail ends the run with an error.
func (v *View) Fail(err error) { v.site.Engine.Stop(err) }

// Now returns the simulated time.
func (v *View) Now() sim.Time { return v.site.Engine.Now() }

// Random returns the scheduler's own random stream.
func (v *View) Random() *rand.Rand { return v.random }

// Graph returns the fabric, which must not be changed.
func (v *View) Graph() *topologies.Graph { return v.site.Graph }

// Servers returns the number of servers.
func (v *View) Servers() int { return len(v.site.Fleet.Servers) }

func (v *View) server(i int) *devices.Server { return &v.site.Fleet.Servers[i] }

// Hardware returns a server's specification, which must not be changed.
func (v *View) Hardware(server int) *devices.Hardware { return v.server(server).Hardware }

// PerHardware returns a figure for each server, worked out once for each type.
func PerHardware[T any](v *View, figure func(*Hardware) T) []T {
	figures := make([]T, v.Servers())
	for server := range figures {
		if server > 0 && v.Hardware(server) == v.Hardware(server-1) {
			figures[server] = figures[server-1]
		} else {
			figures[server] = figure(v.Hardware(server))
		}
	}
	return figures
}

// Load returns the share of a server's speed in use, from 0 to 1. Tasks whose
// input is still on its way are not in it.
func (v *View) Load(server int) float64 { return v.server(server).Load() }

// Committed is Load with the tasks whose places are reserved, so that it shows
// a choice at once.
func (v *View) Committed(server int) float64 { return v.server(server).Committed() }

// Power returns the watts that a server draws.
func (v *View) Power(server int) float64 { return v.server(server).Watts() }

// Awake reports whether a server is drawing power.
func (v *View) Awake(server int) bool { return v.server(server).Awake() }

// Running returns the number of tasks running on a server.
func (v *View) Running(server int) int { return v.server(server).Running() }

// Rack returns the rack that holds a server.
func (v *View) Rack(server int) int {
	return int(v.site.Graph.Nodes[v.site.Graph.Servers[server]].Rack)
}

// RackLoad returns the use of a rack's uplinks in the last complete 100 ms,
// from 0 to 1.
func (v *View) RackLoad(rack int) float64 { return v.site.Loads.Load(rack) }

// RackCapacity returns the bytes a second that a rack's uplinks can carry.
func (v *View) RackCapacity(rack int) float64 { return v.site.Loads.Capacity(rack) }

// RackQueue returns the bytes waiting now on a rack's fullest uplink. Watchers
// are not told when it changes, so a score in an [Index] must not read it.
func (v *View) RackQueue(rack int) float64 { return v.site.Loads.Queued(rack) }

// Network returns the scenario's network keys, which must not be changed.
func (v *View) Network() *netsim.Settings { return v.site.Inputs.Settings() }

// OutputRoute returns the links that a server's outputs cross, which must not
// be changed.
func (v *View) OutputRoute(server int) []topologies.LinkID { return v.site.Inputs.OutputRoute(server) }

// InputSeconds returns how long a task's input takes to reach a server through
// an empty network.
func (v *View) InputSeconds(server int, task *Task) float64 {
	return v.site.Inputs.UnloadedSeconds(server, task.Input)
}

// WakeSeconds returns how long a sleeping server, and the sleeping switches and
// links on the way to it, would hold a task up.
func (v *View) WakeSeconds(server int) float64 { return v.site.Inputs.WakeSeconds(server) }

// Fits reports whether a server is allowed, and would admit a task once its
// input had arrived.
func (v *View) Fits(server int, task *Task) bool {
	return v.Allowed(server) && v.server(server).Fits(v.Need(server, task))
}

// Need returns what a task would ask of a server, allowing for the transfer of
// its input, for the inputs ahead of it and for any wake-up on the way.
func (v *View) Need(server int, task *Task) devices.Need {
	travel := v.InputSeconds(server, task) + v.site.Inputs.QueueSeconds(server) + v.WakeSeconds(server)
	return task.Need(task.Deadline.Sub(v.Now()).Seconds() - travel)
}

// leastNeed allows no time for the input.
func (v *View) leastNeed(task *Task) devices.Need {
	return task.Need(task.Deadline.Sub(v.Now()).Seconds())
}

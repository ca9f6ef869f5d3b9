package netsim

import (
	"greensim/sim"
	"greensim/topologies"
)

// loadWindow is the span over which a rack's load is measured.
const loadWindow = 100 * sim.Millisecond

// RackLoads measures each rack's load: the data, with its headers, that left
// on its uplinks in the last complete window, over what they could carry,
// capped at 1. Acknowledgements are left out, so that a rack which only
// receives ties with an idle one. Windows are closed only while there is traffic.
type RackLoads struct {
	// OnChange, if set, is told of each rack whose load or capacity has changed.
	OnChange func(rack int)

	engine    *sim.Engine
	graph     *topologies.Graph
	network   Network
	uplinksOf func(rack int) []topologies.LinkID
	racks     []rackLoad
	inUse     int // routes
	timer     sim.Timer
}

type rackLoad struct {
	load     float64
	uplinks  []topologies.LinkID
	capacity float64 // bytes a window
	before   float64 // what the uplinks had sent when this window began
}

// NewRackLoads returns loads of 0. uplinksOf gives the live uplinks that
// routing uses.
func NewRackLoads(config *Config, network Network, uplinksOf func(rack int) []topologies.LinkID) *RackLoads {
	r := &RackLoads{
		engine: config.Engine, graph: config.Graph, network: network, uplinksOf: uplinksOf,
		racks: make([]rackLoad, len(config.Graph.Racks)),
	}
	r.timer.Fire = r.closeWindow
	for rack := range r.racks {
		r.rewire(rack)
	}
	return r
}

// Load returns a rack's load.
func (r *RackLoads) Load(rack int) float64 { return r.racks[rack].load }

// Capacity returns the bytes a second that a rack's uplinks can carry.
func (r *RackLoads) Capacity(rack int) float64 {
	return r.racks[rack].capacity * sim.Second / float64(loadWindow)
}

// Queued returns the most bytes that wait at one of a rack's uplinks. The flow
// model has no queues.
func (r *RackLoads) Queued(rack int) (bytes float64) {
	for _, l := range r.racks[rack].uplinks {
		bytes = max(bytes, r.network.Link(l).Queued)
	}
	return bytes
}

// Rewire follows the failure or repair of some cables.
func (r *RackLoads) Rewire(cables []topologies.CableID) {
	if r.graph.SoleUser(cables...) == topologies.None {
		for rack := range r.racks {
			r.rewire(rack)
		}
		return
	}
	for _, c := range cables {
		for _, end := range [...]topologies.NodeID{r.graph.Cables[c].A, r.graph.Cables[c].B} {
			if rack := r.graph.Nodes[end].Rack; rack != topologies.None {
				r.rewire(int(rack))
			}
		}
	}
}

func (r *RackLoads) rewire(i int) {
	rack := &r.racks[i]
	inWindow, capacity := r.sent(rack)-rack.before, rack.capacity
	rack.uplinks, rack.capacity = r.uplinksOf(i), 0
	rack.before = r.sent(rack) - inWindow
	for _, l := range rack.uplinks {
		rack.capacity += float64(loadWindow) / sim.Second / r.graph.Cables[l.Cable()].Rate.Seconds(1)
	}
	if rack.capacity != capacity && r.OnChange != nil {
		r.OnChange(i)
	}
}

// AddTraffic counts routes in use: 1 when one starts and −1 when it stops.
func (r *RackLoads) AddTraffic(routes int) {
	if r.inUse += routes; !r.timer.Pending() {
		r.awaitWindow()
	}
}

func (r *RackLoads) awaitWindow() {
	window := sim.Picoseconds(loadWindow)
	r.engine.Set(&r.timer, r.engine.Now().Truncate(window).Add(window))
}

func (r *RackLoads) sent(rack *rackLoad) (bytes float64) {
	for _, l := range rack.uplinks {
		stats := r.network.Link(l)
		bytes += stats.Sent - stats.Acks
	}
	return bytes
}

func (r *RackLoads) closeWindow() {
	active := r.inUse > 0
	for i := range r.racks {
		rack := &r.racks[i]
		sent, load := max(rack.before, r.sent(rack)), 0.0 // a queued acknowledgement counts early
		// Under a byte is rounding, which would break ties between idle racks.
		if bytes := sent - rack.before; bytes >= 1 && rack.capacity > 0 {
			load, active = min(1, bytes/rack.capacity), true
		}
		changed := load != rack.load
		rack.before, rack.load = sent, load
		if changed && r.OnChange != nil {
			r.OnChange(i)
		}
	}
	if active {
		r.awaitWindow()
	}
}

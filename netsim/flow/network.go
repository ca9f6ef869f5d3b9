package flow

import (
	"greensim/netsim"
	"greensim/sim"
	"greensim/topologies"
)

// Network is the flow model. It implements netsim.Network.
//
// Inside it, sizes are bytes on the wire, rates are bytes a second, and times
// are seconds since an origin that moves.
type Network struct {
	config netsim.Config
	paths  *netsim.Paths
	links  []link

	origin    sim.Time
	now       float64
	due       heap[group] // by when a member next runs out of bytes
	unsettled heap[link]  // slowest first

	conns      []*conn
	freeConns  []*conn
	freeGroups []*group
}

// New returns a network, and attaches it to the engine as its lane.
func New(config netsim.Config) *Network {
	n := &Network{config: config, paths: netsim.NewPaths(&config), links: make([]link, 2*len(config.Graph.Cables))}
	for l := range topologies.LinkID(len(n.links)) {
		n.links[l].capacity = float64(config.Graph.Cables[l.Cable()].Rate) / 8
	}
	config.Engine.Attach(n)
	return n
}

// Advance implements sim.Lane. Rates are settled only when the clock is about
// to move, so all the changes of one instant cost one pass.
func (n *Network) Advance() bool {
	const (
		instantsBetweenPolls = 256
		instant              = 1.0 / sim.Second
	)
	for range instantsBetweenPolls {
		if len(n.due) == 0 && len(n.unsettled) == 0 {
			return true
		}
		horizon := n.local(n.config.Engine.Horizon())
		if horizon > n.now {
			n.settle()
		}
		if len(n.due) == 0 || n.due[0].key > horizon {
			return true
		}
		n.now = max(n.now, n.due[0].key)
		for len(n.due) > 0 && n.due[0].key <= n.now+instant {
			n.due[0].item.members[0].item.sent()
		}
	}
	return false
}

func (n *Network) local(t sim.Time) float64 { return t.Sub(n.origin).Seconds() }

func (n *Network) after(seconds float64) sim.Time { return n.origin.Add(sim.Seconds(n.now + seconds)) }

// readClock catches up with the engine. Every change made from a timer starts
// with it.
func (n *Network) readClock() {
	const rebaseAfter = 1000 // s; a float64 still tells picoseconds apart
	now := n.config.Engine.Now()
	n.now = max(n.now, n.local(now))
	if len(n.due) > 0 && n.now < rebaseAfter {
		return
	}
	for i := range n.due {
		n.due[i].key -= n.now
		n.due[i].item.servedAt -= n.now
	}
	n.origin, n.now = now, 0
}

// SetCables implements netsim.Network. It takes time in proportion to the open
// connections.
func (n *Network) SetCables(cables []topologies.CableID, up bool) {
	n.readClock()
	n.paths.SetCables(cables, up)
	for i := range n.paths.Concerns(cables) {
		if c := n.conns[i]; !c.closed && n.paths.Reroute(&c.path, up) {
			c.changeRoute()
		}
	}
}

// WakeDelay implements netsim.Network. Nothing sleeps in this model.
func (*Network) WakeDelay([]topologies.LinkID) sim.Time { return sim.Time{} }

// SecondsAsleep implements netsim.Network.
func (*Network) SecondsAsleep(topologies.NodeID) float64 { return 0 }

// Totals implements netsim.Network. They count packets, so they stay at zero.
func (*Network) Totals() netsim.Totals { return netsim.Totals{} }

package packet

import (
	"slices"

	"greensim/topologies"
)

// SetCables implements netsim.Network. It takes time in proportion to the
// packets in flight and the open connections.
func (n *Network) SetCables(cables []topologies.CableID, up bool) {
	now := n.now()
	n.paths.SetCables(cables, up)
	n.totalOrder = true // a rerouted connection has ends on two ports at once
	for _, c := range cables {
		for _, l := range c.Links() {
			n.configure(l, n.rateOf(c))
			if !up {
				n.discardQueue(l, now)
			}
		}
	}
	for i := range n.paths.Concerns(cables) {
		c := n.conns[i]
		if links := len(c.path.Links); !c.closed && n.paths.Reroute(&c.path, up) {
			c.retireSteps(links)
			c.laySteps()
		}
	}
	packets := slices.DeleteFunc(n.wheel.drain(), func(p packet) bool {
		l := n.linkOf(&p)
		if n.paths.Down(l) {
			n.drop(p, l)
		}
		return n.paths.Down(l)
	})
	for i := range packets {
		// Data on an old route may be overtaken, and so be the last to arrive.
		if p := &packets[i]; len(n.owners[p.step].oldSteps) > 0 && p.header&(isAck|mayComplete) == 0 {
			p.header |= mayComplete
			n.watchDelivery(p)
		}
	}
	n.wheel.push(packets...)
}

func (n *Network) discardQueue(l topologies.LinkID, now int64) {
	from, _ := n.config.Graph.Ends(l)
	n.catchUp(from)
	stats := n.Link(l)
	n.queues[l].byteSeconds = stats.QueuedByteSeconds
	n.ports[l].accepted -= int64(stats.Queued)
	n.queues[l].discarded += int64(stats.Queued)
	n.ports[l].busyUntil = min(n.ports[l].busyUntil, now)
	n.queues[l].readyAt = min(n.queues[l].readyAt, now)
}

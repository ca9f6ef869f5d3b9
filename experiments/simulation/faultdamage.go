package simulation

import "greensim/topologies"

// damage counts the faults that hold each node and cable down, since faults
// may overlap.
type damage struct {
	*run
	log    *faultLog
	nodes  map[topologies.NodeID]int
	cables map[topologies.CableID]int
}

// A fabricChange is a failure or a repair.
type fabricChange struct {
	failed   int // the server that has just gone down, or topologies.None
	repaired bool
	// The servers from first to before last are those whose routes may have moved.
	first, last int
}

// fail takes a part down, and returns a function that repairs it.
func (d *damage) fail(p part, forGood bool) (repair func()) {
	if forGood {
		d.wreck(p)
	}
	repaired := d.log.failed(p)
	d.change(p, 1)
	return func() {
		repaired()
		d.change(p, -1)
	}
}

// change applies a failure (count 1) or its repair (count −1).
func (d *damage) change(p part, count int) {
	down := count > 0
	flips := func(holds int) bool { return holds == max(count, 0) }
	var cables []topologies.CableID
	for _, c := range p.cables {
		if d.cables[c] += count; flips(d.cables[c]) {
			cables = append(cables, c)
		}
	}
	d.network.SetCables(cables, !down)
	d.loads.Rewire(cables)

	change := fabricChange{failed: topologies.None, repaired: !down, last: len(d.fleet.Servers)}
	if only := d.graph.SoleUser(p.cables...); only != topologies.None {
		change.first = int(d.graph.Nodes[only].Server)
		change.last = change.first + 1
	}
	if d.nodes[p.node] += count; p.node != topologies.None && flips(d.nodes[p.node]) {
		if server := int(d.graph.Nodes[p.node].Server); server == topologies.None {
			d.switches.SetDown(p.node, down)
		} else if d.fleet.Servers[server].SetDown(down); down {
			change.failed = server
		}
	}
	for _, driver := range d.drivers {
		driver.fabricChanged(change)
	}
}

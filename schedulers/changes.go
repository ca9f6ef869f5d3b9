package schedulers

import "greensim/internal/dirty"

// Changes collects the servers and racks that have changed.
type Changes struct{ servers, racks dirty.Set }

// Watch starts collecting changes.
func (v *View) Watch() *Changes {
	changes := &Changes{dirty.New(v.Servers()), dirty.New(len(v.Graph().Racks))}
	v.watchers = append(v.watchers, changes)
	return changes
}

// Changed tells every watcher and index of the run that a server's score or
// permission may have changed, for a reason that the view cannot see.
func (v *View) Changed(server int) {
	for _, changes := range v.watchers {
		changes.servers.Add(server)
	}
}

// Take returns, once each, the servers whose load, power or room may have
// changed since the last call, and the racks whose load has. The slices are
// valid until the next call.
func (c *Changes) Take() (servers, racks []int) { return c.servers.Take(), c.racks.Take() }

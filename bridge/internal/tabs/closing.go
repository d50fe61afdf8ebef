package tabs

// Closable reports whether the server or one of its steps opened the tab, and the browser would outlive it.
func (t *Tab) Closable() bool {
	return read(t, func() bool { return t.ours && len(t.link.tabs) > 1 })
}

// Home is where work goes on once the tab has closed: the tab that opened it, or that its caller was in before.
func (t *Tab) Home() *Tab {
	return read(t, func() *Tab {
		home := t.home
		for home != nil && home.closed {
			home = home.home
		}
		return home
	})
}

package rig_test

import (
	"testing"

	"fastbrowser/server/internal/rig"
)

func TestOracleSeesEachTabAndSiteRecordsRequests(t *testing.T) {
	site := rig.Serve(t, rig.Pages{"/": `<p id=where>{{cross}}</p>`})
	chrome := rig.StartChrome(t, site.Origin+"/first")
	second := chrome.NewTab(site.CrossSite + "/second")

	chrome.Want("where.textContent", site.CrossSite)
	second.Want("[location.hostname, 1 + 1]", `["localhost",2]`)
	second.Want(`fetch("/note", {method: "POST", body: "hello"}).then(r => r.status)`, "200")
	if got := site.Requests("/note"); len(got) != 1 || got[0].Body != "hello" {
		t.Errorf("the site recorded %+v, want one request that says hello", got)
	}
	if got := chrome.Tabs(); len(got) != 2 {
		t.Errorf("tabs = %+v, want two", got)
	}
}

func TestPlanRunsOnBothProtocolGenerations(t *testing.T) {
	for name, option := range map[string]rig.Option{"2025": rig.Flags(), "2026": rig.Modern()} {
		t.Run(name, func(t *testing.T) {
			_, chrome, server := rig.Open(t, `<button onclick="out.append('Saved')">Save</button><p id=out>`, option)
			server.Run(rig.M{"action": "click", "target": "Save", "expect": rig.M{"text": "Saved"}}).WantCompleted()
			chrome.Want("out.textContent", "Saved")
			if asked := server.Asked(); len(asked) != 1 {
				t.Errorf("asked %q, want one question", asked)
			}
			if err := server.Stop(); err != nil {
				t.Errorf("closing its input ended the server with %v", err)
			}
		})
	}
}

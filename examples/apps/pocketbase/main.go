// Command pocketbase is PocketBase as its makers ship it, in a module of its
// own so that its dependencies are not the server's.
package main

import (
	"log"

	"github.com/pocketbase/pocketbase"
)

func main() {
	if err := pocketbase.New().Start(); err != nil {
		log.Fatal(err)
	}
}

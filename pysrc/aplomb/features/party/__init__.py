"""Party checks, in which every hero rolls against one challenge."""

"""Pictures and handouts: reading an upload, storing it, and the emblem of whoever has none."""

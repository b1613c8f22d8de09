-- Link with retained.c.  Under +RTS -hr -i0 each performGC is a census.
import Control.Monad (replicateM_)
import Data.IORef (newIORef)
import Foreign.StablePtr
import System.Mem (performGC)

foreign import ccall unsafe print_retainer :: StablePtr a -> IO ()

main :: IO ()
main = do
  kept <- newIORef () >>= newStablePtr
  replicateM_ 4 (performGC >> print_retainer kept)

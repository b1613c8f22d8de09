-- Compile with Shapes.hs and ipe_probe.c.  Under +RTS -hi -i0 the collection is a census.
module Main (main) where

import Control.Exception (evaluate)
import Shapes.Größe
import System.Environment (getArgs)
import System.Mem (performGC)

foreign import ccall unsafe ipe_probe :: IO ()

main :: IO ()
main = do
  n <- length <$> getArgs
  boxes <- mapM (evaluate . later) [n .. n + 999]
  Box f <- evaluate (adder n)
  Pair a _ <- evaluate (pair n)
  performGC
  ipe_probe
  evaluate (f a + sum [x | Box x <- boxes]) >> return ()

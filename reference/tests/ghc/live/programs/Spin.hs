-- Works until it is stopped. The debugger stops it at a call of `getppid`.
module Main (main) where

import Control.Concurrent
import Control.Exception (evaluate)
import Control.Monad (forM_, when)
import Foreign.C (CInt (..))

foreign import ccall unsafe "getppid" checkpoint :: IO CInt

fib :: Int -> Int
fib n | n < 2 = n
      | otherwise = fib (n - 1) + fib (n - 2)

worker :: IO ()
worker = forM_ (cycle [10 .. 18]) $ \n -> evaluate (fib n) >> yield

step :: Int -> IO ()
step n = when (n == 5000) (() <$ checkpoint)

main :: IO ()
main = forkIO worker >> forM_ [1 ..] step
